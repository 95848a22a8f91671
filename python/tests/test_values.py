"""Whatever holds a board, a formula or a flag, it means the same."""

import datetime
import itertools
import json
import random
from collections import Counter
from dataclasses import dataclass
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
import reductio as rd
from geography import to_geography
from samples import Heap, Kayles, command, kayles_rules

GAMES = {
    "directed-edge-geography": "start",
    "undirected-edge-geography": "start",
    "directed-vertex-geography": "start",
    "undirected-vertex-geography": "start",
    "slime-trail": "goals",
    "node-kayles": None,
    "snort": "colours",
    "col": "colours",
    "directed-tron": "tokens",
    "undirected-tron": "tokens",
    "poset": None,
    "maker-breaker": None,
    "maker-maker": None,
    "avoider-enforcer": None,
}


def random_board(game, seed):
    """A board file's fields, with loops, repeated edges and lone vertices."""
    draw = random.Random(seed)
    vertices = draw.sample(range(9), draw.randint(3, 6))
    links = [draw.choices(vertices, k=2) for _ in range(draw.randint(1, 8))]
    board = {"game": game, "vertices": vertices, "edges": links}
    if game == "poset":
        board["edges"] = [sorted(link) for link in links if link[0] != link[1]]
    if game.startswith(("maker", "avoider")):
        board["sets"] = [draw.sample(vertices, draw.randint(1, 3)) for _ in board.pop("edges")]
    one, other, third = draw.sample(vertices, 3)
    sides = {"blue": [one], "red": [other]}
    if GAMES[game] == "goals":
        board["edges"].append([third, one])
    return (
        board
        | {
            None: {},
            "start": {"start": one},
            "goals": {"start": third, "goals": sides},
            "colours": {"colours": sides},
            "tokens": {"tokens": [one, other]},
        }[GAMES[game]]
    )


def content(board):
    """What the library takes a board to be, apart from the order of its lists."""
    stored = json.loads(rd._native.board_file(rd._playable.prepared(board)))
    is_directed = stored["game"].startswith(("directed", "poset"))
    edges = [edge if is_directed else sorted(edge) for edge in stored.pop("edges", [])]
    return stored | {"edges": sorted(edges), "vertices": sorted(stored["vertices"])}


def forms_of_edges(edges, is_directed):
    graph = nx.MultiDiGraph(edges) if is_directed else nx.MultiGraph(edges)
    pairs = [tuple(edge) for edge in edges]
    yield from [pairs, iter(pairs), zip(*zip(*pairs, strict=True), strict=True), Counter(pairs)]
    yield from [graph.edges, graph.edges(), graph.edges(data=True), graph.edges(data="weight")]
    yield from [graph.edges(keys=True, data=True), list(graph.edges), graph.adj]
    yield nx.to_dict_of_dicts(graph)
    yield [(u, v, 0.5) for u, v in pairs]
    yield [(np.int64(u), float(v)) for u, v in pairs]
    yield {v: [to for tail, to in graph.edges() if tail == v] for v in graph}
    if len(edges) > 3:
        yield from [np.array(edges), np.array([(u, v, 0.5) for u, v in pairs])]


@pytest.mark.parametrize("game", GAMES)
def test_a_board_means_the_same_as_a_board_a_dict_and_a_file(game, tmp_path):
    for seed in range(12):
        fields = random_board(game, seed)
        (tmp_path / "board.json").write_text(json.dumps(fields))
        expected = content(rd.Board.read(tmp_path / "board.json"))
        assert len(expected["edges"]) == len(fields.get("edges", []))
        boards = [fields, rd.Board(**fields), rd.Board(**fields).expanded()]
        if seed == 0:
            answer = command("solve", tmp_path / "board.json", "--json").stdout
            assert rd.solve(fields).winner == json.loads(answer)["winner"]
        assert len({rd.solve(board).winner for board in boards}) == 1
        if edges := fields.get("edges"):
            is_directed = game.startswith(("directed", "poset"))
            boards += [fields | {"edges": form} for form in forms_of_edges(edges, is_directed)]
            rest = {key: value for key, value in fields.items() if key != "edges"}
            boards += [rd.Board(graph=form, **rest) for form in forms_of_edges(edges, is_directed)]
        for board in boards:
            assert content(board) == expected, board


def test_edges_are_read_once_and_all_are_kept():
    assert rd.solve(rd.Board("node-kayles", edges=zip([0], [1], strict=True))).winner == "first"
    triples = nx.MultiDiGraph([(0, 1), (1, 0)]).edges
    for edges in (triples, [(0, 1, 5), (0, 1, 5)]):
        assert rd.solve(rd.Board("undirected-edge-geography", edges, start=0)).winner == "second"


def test_an_adjacency_mapping_or_matrix_is_its_graph():
    grid = nx.grid_2d_graph(2, 2)
    for form in (nx.to_dict_of_lists(grid), nx.to_dict_of_dicts(grid), grid.adj):
        assert nx.utils.graphs_equal(rd.Board("node-kayles", form).graph, grid)
    assert rd.solve(rd.Board("node-kayles", nx.to_dict_of_lists(grid))).winner == "second"
    arcs = nx.DiGraph([(0, 1), (1, 0), (1, 2), (3, 3)])
    board = rd.Board("directed-vertex-geography", nx.to_numpy_array(arcs), start=0)
    assert nx.utils.graphs_equal(board.graph, arcs)
    assert list(rd.Board("node-kayles", {(0, 1): 2.5}).graph.edges) == [(0, 1)]


def test_repeated_edges_break_a_claim_of_simplicity():
    def doubled(board):
        assert not board.graph.is_multigraph()
        edges = list(board.graph.edges) * 2
        return rd.Board(board.game, edges, vertices=list(board.graph), start=board.start)

    flags = {"source": "directed-vertex-geography", "source_require": "simple", "cases": 30}
    [found] = rd.check(doubled, require="simple", **flags).counterexamples
    assert found.property == "simple"


def test_equal_numbers_are_one_vertex_and_lines_keep_their_types():
    edges = [(0, np.int64(1)), (1.0, 2), (np.float32(2), 3), (3, 4)]
    board = {"game": "directed-vertex-geography", "edges": edges, "start": np.uint8(0)}
    for game in (board, rd.Board(**board)):
        assert rd.solve(game, line=True).line == [1, 2, 3, 4]


def test_a_loaded_file_may_name_a_number_by_its_digits():
    text = '{"game": "directed-vertex-geography", "edges": [[0, 1]], "start": "0",'
    loaded = json.loads(text + '"positions": {"0": [0, 0], "1": [1, 2]}}')
    assert content(loaded) == content(rd.Board(**loaded))
    assert content(loaded)["positions"]["1"] == [1, 2]
    lone = {"game": "directed-edge-geography", "edges": [], "start": "s"}
    assert content(lone) == content(rd.Board(**lone))


def test_other_fields_take_arrays_and_generators():
    cells = np.argwhere(np.ones((1, 3)))
    board = rd.Board(
        "snort",
        itertools.pairwise(cells),
        colours={"blue": cells[:1], "red": iter([(0, 2)])},
        positions=zip(map(tuple, cells), cells, strict=True),
        groups=({"name": "all", "vertices": cells} for _ in "a"),
        meta={"size": np.arange(2), "is_small": np.True_},
    )
    assert board.to_json() == board.to_json()
    assert content(board)["colours"] == {"blue": ["(0,0)"], "red": ["(0,2)"]}
    assert content(board)["meta"] == {"size": [0, 1], "is_small": True}
    assert rd.solve(rd.Board("node-kayles", [(0, 1)], misere=np.True_)).winner == "second"
    for sets in (np.array([[0, 1], [0, 2]]), (iter([0, k]) for k in (1, 2)), {(0, 1), (0, 2)}):
        assert rd.solve(rd.Board("maker-breaker", sets=sets), line=True).line[0] == 0
    grid = rd.Board("slime-trail", lattice="hex", cells=np.array([*map(list, ["B.", "SR"])]))
    assert grid.fields["cells"] == ["B.", "SR"]


def test_rules_take_arrays_and_mean_the_same_as_their_dict():
    moves = [
        {"name": np.int64(k), "needs": np.array([k]), "removes": np.arange(k + 1)} for k in range(3)
    ]
    built = rd.Rules(facts=np.arange(3))
    for move in moves:
        built.move(**move)
    stated = rd.Rules(np.arange(3), moves=iter(moves))
    for rules in (built, stated, {"game": "rules", "facts": range(3), "moves": moves}):
        assert rd.solve(rules, line=True).line == [2]


def test_a_move_may_stand_on_one_of_two_parallel_edges():
    graph = nx.MultiGraph([("a", "b"), ("a", "b")])
    rules = rd.Rules(graph.edges, graph=graph)
    for u, v, key in graph.edges:
        rules.move(key, needs=[(u, v, key)], removes=[(u, v, key)], edge=(v, u, key))
    assert json.loads(rules.to_json())["moves"][1]["edge"] == 1


def test_a_formula_takes_arrays_and_generators():
    expected = rd.Formula("exists x forall y (x | !y)(x | y)")
    for clauses in (np.array([[1, -2], [1, 2]]), np.array([[1.0, -2], [1, 2]])):
        assert (
            rd.Formula(prefix=zip("ea", np.arange(1, 3), strict=True), clauses=clauses) == expected
        )


def test_flags_take_numpy_values_and_any_collection():
    plain = rd.check(to_geography, cases=20, max_vars=4, width=(2, 3), certify=True, timeout=60)
    other = rd.check(
        to_geography,
        cases=20.0,
        max_vars=np.int64(4),
        width=np.array([2, 3]),
        certify=np.True_,
        batch=np.False_,
        timeout=datetime.timedelta(minutes=1),
        require={}.keys(),
    )
    assert json.loads(plain.to_json())["campaign"] == json.loads(other.to_json())["campaign"]
    boards = [{"game": "node-kayles", "edges": nx.path_graph(n).edges} for n in range(2, 6)]
    assert rd.check("poset", source=iter(boards)).cases == (3, 1, 0)


def test_a_legend_and_a_gadgets_ports_may_be_generators():
    def lazily(formula):
        board = to_geography(formula)
        legend = board.fields["legend"]["variables"]
        entries = ({key: iter(entry[key]) for key in ("true", "false")} for entry in legend)
        edges = iter(board.graph.edges)
        return {"game": board.game, "edges": edges, "start": board.start, "legend": entries}

    assert not rd.check(lazily, require="strategy", cases=30, max_vars=4).counterexamples
    graph, arc = nx.Graph(), rd.Gadget.shipped("arc")
    rd.stamp(graph, arc, "x", zip(arc.ports, np.arange(2), strict=True))
    assert nx.has_path(graph, 0, 1)


DOUBLE = rd.Gadget('role = "double"\ngame = "rules"\nports = ["p"]\nedges = ["p a", "p a"]')
SUBDIVIDED = nx.path_graph([0, (0, 1), 1])
TWICE = rd.Board("undirected-edge-geography", [(0, 1), (0, 1)], start=0)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: rd.Board("node-kayles", np.eye(2)[::-1]), "adjacency matrix, or have an edge"),
        (lambda: rd.Board("node-kayles", [[0, 1, 0], [1, 0, 1], [0, 1, 0]]), "adjacency matrix"),
        (lambda: rd.Board("node-kayles", 2 * np.eye(4)), "a weight, or a number of parallel"),
        (lambda: rd.Board("node-kayles", SimpleNamespace(columns="ab")), "edgelist.*adjacency"),
        (lambda: rd.Board("node-kayles", {(0, 1): {"weight": 2}}), "neighbours, or from edges"),
        (lambda: rd.Board("node-kayles", {(0, 0): (0, 1), (0, 1): []}), "one neighbour.*several"),
        (lambda: rd.Board("node-kayles", [tuple("abc"), tuple("cd")]), "a path.*or an edge"),
        (lambda: rd.Board("node-kayles", nx.grid_2d_graph(2, 2).nodes), "vertices, and not"),
        (lambda: rd.Board("node-kayles", ["ab"]), "a pair of vertices"),
        (lambda: rd.Board("node-kayles", [(0, 1, 2, 3)]), "a pair of vertices"),
        (lambda: rd.Board("node-kayles", [(0, None)]), "other than None"),
        (lambda: rd.Board("node-kayles", [([0], [1])]), "hashable"),
        (lambda: rd.solve(rd.Board("node-kayles", [(0, np.nan)])), "nan cannot be a name"),
        (lambda: rd.Board("poset", nx.path_graph(2).edges), "one arc or two"),
        (lambda: rd.Board("poset", [{0, 1}]), "either way"),
        (lambda: rd.Board("directed-tron", [(0, 1)], tokens={0, 1}), "the first player's"),
        (lambda: rd.Board("snort", SUBDIVIDED, colours={"red": (0, 1)}), "one vertex or a list"),
        (lambda: rd.Board("maker-breaker", sets={(0, 1): [2]}), "its keys or its values"),
        (lambda: rd.solve({"game": "col", "edges": [[1, "1"]]}), "both 1 and '1'"),
        (lambda: rd.solve({"game": "rules", "facts": [1, "1"], "moves": []}), "both 1 and '1'"),
        (lambda: rd.Rules({"a": True, "b": False}), "all its keys or only those that are true"),
        (lambda: rd.Formula(clauses=[{1: True, 2: False}]), "all its keys or only"),
        (lambda: rd.Formula(clauses=[[True]]), "True is no literal"),
        (lambda: rd.check(to_geography, width=[1, 3, 5]), "the least and the most"),
        (lambda: rd.stamp(nx.Graph(), DOUBLE, "x", {"p": 0}), "only a multigraph"),
        (lambda: rd.embed(TWICE, "hex", even=[(0, 1, 0)]), "parallel edges go together"),
    ],
)
def test_what_could_mean_two_things_is_an_error_that_names_them(attempt, words):
    with pytest.raises(rd.Error, match=words):
        attempt()


@pytest.mark.parametrize("wrap", [dict, set, tuple, iter, lambda pairs: [*map(list, pairs)]])
def test_a_class_may_give_its_moves_in_any_collection(wrap):
    class Wrapped(Kayles):
        def moves(self, left):
            return wrap(super().moves(left))

    grid = nx.grid_2d_graph(2, 3)
    rd.compare(Wrapped(grid), kayles_rules(grid)).assert_agreed()
    assert set(rd.solve(Wrapped(grid), line=True).line) <= set(grid)


@dataclass(unsafe_hash=True)
class Counters:
    size: int


class Bare:
    def __init__(self, size):
        self.size = size


class InPlace(rd.Game):
    def __init__(self, start):
        self.start = start

    def moves(self, position):
        if position.size == 0:
            return []
        position.size -= 1
        return [("take", type(position)(position.size))]


class PlayAndUndo(InPlace):
    def moves(self, position):
        for k in range(1, min(position.size, 2) + 1):
            position.size -= k
            yield k, position
            position.size += k


class Fresh(InPlace):
    def moves(self, position):
        return [(k, Bare(position.size - k)) for k in (1, 2) if k <= position.size]


class Nested(InPlace):
    def moves(self, position):
        return [(k, (after,)) for k, after in Fresh.moves(self, position[0])]


class Remembering(Heap):
    seen = frozenset()

    def moves(self, position):
        moves = [move for move in super().moves(position) if move[1] not in self.seen]
        self.seen |= {after for _, after in moves}
        return moves


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (lambda: InPlace(Counters(3)), "changed in place"),
        (lambda: PlayAndUndo(Counters(3)), "changed in place"),
        (lambda: PlayAndUndo(Bare(3)), "changes it in place"),
        (lambda: Remembering(3), "nor the game in place"),
        (lambda: Fresh(Bare(3)), "a Bare is equal only to itself: give it __eq__"),
        (lambda: Nested((Bare(3),)), "a Bare is equal only to itself"),
    ],
)
def test_a_position_that_changes_or_cannot_be_compared_is_an_error(game, words):
    with pytest.raises(rd.Error, match=words):
        rd.solve(game())
    with pytest.raises(rd.Error, match=words):
        rd.check(lambda formula: game(), cases=5)


def test_positions_that_are_built_once_need_no_equality():
    nodes = [Bare(size) for size in range(7)]

    class Tree(InPlace):
        def moves(self, position):
            return [(k, nodes[position.size - k]) for k in (1, 2) if k <= position.size]

    assert rd.solve(Tree(nodes[6]), line=True).winner == "second"
