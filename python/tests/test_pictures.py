import html
import json
import pathlib
import queue
import types
import urllib.error
import urllib.request

import networkx as nx
import pytest
import reductio as rd
from geography import to_geography
from samples import Geography, Heap, Kayles, kayles_rules, without_pad
from tron import to_tron

FEW = {"cases": 40, "max_vars": 4}


def test_a_picture_takes_its_format_from_its_file(tmp_path):
    board = rd.Board("node-kayles", nx.grid_2d_graph(2, 2))
    for extension, start in {
        "svg": "<svg",
        "tex": "tikzpicture",
        "dot": "graph",
        "html": "<html",
    }.items():
        picture = rd.draw(board, tmp_path / f"a.{extension}", line=[(0, 1)], caption="Mine.")
        assert picture.text == (tmp_path / f"a.{extension}").read_text(encoding="utf-8")
        assert picture.format == extension and start in picture.text
    assert "Mine." in rd.draw(board, caption="Mine.")._repr_svg_()
    assert rd.draw(board, perfect=True).text != rd.draw(board).text == board._repr_svg_()


def test_a_class_is_shown_as_its_moves():
    assert "take 2" in rd.draw(Heap(5), to="html", line=["take 1"], perfect=True).text


@pytest.mark.parametrize("reduction", [without_pad, to_tron, lambda f: Geography(without_pad(f))])
def test_a_report_shows_its_counterexample(reduction):
    report = rd.check(reduction, name="<b>", **FEW)
    page = rd.draw(report, to="html").text
    assert report.counterexamples[0].message[1:] in page
    assert html.escape(page) in report._repr_html_() and "<b>" not in report._repr_html_()


def test_an_instance_of_an_own_source_and_rules_show_themselves():
    [found] = rd.check(lambda board: Heap(0), source=Kayles, **FEW).counterexamples
    assert "v0" in found.instance._repr_svg_() and "v0" in rd.draw(found.instance).text
    assert "<svg" in kayles_rules(nx.path_graph(2))._repr_svg_()
    assert rd.Rules()._repr_svg_() is None


def test_what_cannot_be_drawn_is_a_clear_exception(tmp_path):
    board = rd.Board("node-kayles", nx.path_graph(3))
    with pytest.raises(rd.Error, match="move 2 of the line"):
        rd.draw(board, line=[0, 1])
    with pytest.raises(rd.Error, match="picture format"):
        rd.draw(board, tmp_path / "a.png")
    with pytest.raises(rd.Error, match="no counterexample"):
        rd.draw(rd.check(to_geography, **FEW))
    assert not list(tmp_path.iterdir())


def test_a_picture_replaces_only_a_picture(tmp_path):
    graph = tmp_path / "graph.dot"
    graph.write_text("graph { a -- b }")
    with pytest.raises(rd.Error, match="may not replace it"):
        rd.draw(Heap(2), graph)
    assert graph.read_text() == "graph { a -- b }"
    rd.draw(Heap(2), tmp_path / "heap.dot")
    rd.draw(Heap(2), tmp_path / "heap.dot", caption="Again")
    assert "Again" in (tmp_path / "heap.dot").read_text()


def ask(playground, name, **question):
    """What the page would be told."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    request = urllib.request.Request(f"{playground.url}api/{name}", json.dumps(question).encode())
    request.add_header("Content-Type", "application/json")
    with opener.open(request, timeout=60) as answer:
        return json.load(answer)


def test_the_playground_plays_a_class_until_it_is_closed():
    with rd.play(Heap(4), no_open=True, wait=False) as playground:
        [subject] = ask(playground, "start")["document"]["subjects"]
        moves = ask(playground, "position", board=subject["board"])["moves"]
        assert [move["name"] for move in moves] == ["take 1", "take 2"]
    with pytest.raises(OSError):
        for _ in range(1000):
            ask(playground, "start")


def test_the_playground_has_a_secret_that_no_command_line_shows(monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    with rd.play(Heap(4), wait=False) as playground:
        origin, secret, _ = playground.url.rsplit("/", 2)
        argument = opened.get(timeout=60)
        assert secret not in argument
        file = pathlib.Path(urllib.request.url2pathname(argument.removeprefix("file://")))
        assert playground.url in file.read_text()
        with pytest.raises(urllib.error.HTTPError, match="403"):
            ask(types.SimpleNamespace(url=f"{origin}/"), "start")
    assert not file.exists()


def test_the_playground_offers_a_function_and_pads_its_formulas():
    with rd.play(to_tron, parity="even", no_open=True, wait=False) as playground:
        assert ask(playground, "start")["reductions"][0]["name"] == "to_tron"
        for formula, winner in {"exists x (x)": "first", "forall x (x)": "second"}.items():
            assert (
                ask(playground, "winner", formula=formula, reduction="to_tron")["outcome"] == winner
            )


class Clobber(rd.Game):
    """A stone moves onto a neighbour of the other colour. A position is the stones, and whose turn it is."""

    def __init__(self, row):
        self.start = (row, "B")

    def moves(self, position):
        row, own = position
        other = "W" if own == "B" else "B"
        for x, to in [(x, x + step) for x in range(len(row)) for step in (-1, 1)]:
            if 0 <= to < len(row) and (row[x], row[to]) == (own, other):
                cells = list(row)
                cells[x], cells[to] = ".", own
                yield ((x, 0), (to, 0)), ("".join(cells), other)

    def look(self, position):
        graph = nx.grid_2d_graph(len(position[0]), 1)
        graph.graph.update(lattice="square", players=["Black", "White"])
        for (x, y), node in graph.nodes.items():
            node.update(pos=(x, y), show={"B": "black", "W": "white"}.get(position[0][x]))
        return graph


def test_a_game_that_says_how_it_looks_has_pictures():
    game, line = Clobber("BWW"), [((0, 0), (1, 0))]
    parts = ["[cell]", "[black stone, on cell] at (v-0-0-)", "[white stone,", "[first tip]"]
    for show, expected in {
        "last": [3, 0, 1, 1],
        "first": [3, 1, 2, 1],
        "each": [6, 1, 3, 1],
    }.items():
        tex = rd.draw(game, to="tex", line=line, show=show).text
        assert [tex.count(part) for part in parts] == expected
    assert (
        "Black plays ((0,0),(1,0)). That captures (1,0)."
        in rd.draw(game, to="html", perfect=True).text
    )


class SeenKayles(rd.Game):
    def __init__(self, graph):
        self.graph, self.start = graph, frozenset(graph)

    def moves(self, left):
        return [(vertex, left - {vertex, *self.graph[vertex]}) for vertex in sorted(left)]

    def look(self, left):
        return self.graph.subgraph(left)


def test_what_a_later_graph_lacks_is_deleted_and_structural_claims_are_tested():
    assert (
        rd.draw(SeenKayles(nx.path_graph(4)), to="tex", line=[1]).text.count("[deleted vertex]")
        == 3
    )
    report = rd.check(
        lambda board: SeenKayles(board.graph), source="node-kayles", require=["bipartite"], cases=60
    )
    [found] = report.counterexamples
    assert found.property == "bipartite"
    assert "[marked link]" in rd.draw(found, to="tex").text


@pytest.mark.parametrize(
    ("later", "cause"),
    [
        (nx.path_graph(3), "the node 2, which the graph of `start` lacks"),
        (nx.Graph([(0, 0)]), "an edge that the graph of `start` lacks"),
        (nx.Graph([(0, 1, {"show": "purple"})]), "unknown mark `purple`"),
    ],
)
def test_a_look_that_does_not_fit_the_start_is_an_error(later, cause):
    game = SeenKayles(nx.path_graph(2))
    game.look = lambda left: game.graph if left else later
    with pytest.raises(rd.Error, match=cause):
        rd.draw(game, line=[0])


def test_rules_show_text_and_paths():
    rules = rd.Rules(graph=nx.path_graph(3))
    rules.move("far", forbids=["done"], adds=["done"], path=[0, 1, 2])
    rules.mark("text", label=0, vertex=1)
    tex = rd.draw(rules, to="tex", line=["far"]).text
    assert (tex.count("[clue, boxed]"), tex.count("[first tip]")) == (1, 1)
