import itertools
import json
import pickle
import random
import threading

import networkx as nx
import pytest
import reductio as rd
from samples import Heap, Kayles, command, kayles_rules


def test_a_formula_is_read_decided_and_shown_as_the_command_does():
    formula = rd.Formula("forall x exists y (x | y)(!x | !y)")
    assert (formula.prefix, formula.clauses) == ([("a", 1), ("e", 2)], [[1, 2], [-1, -2]])
    assert str(formula) == "∀x ∃y (x ∨ y)(¬x ∨ ¬y)"
    assert rd.evaluate(formula) is True
    assert command("eval", "-", stdin=formula.to_qdimacs()).returncode == 10
    assert formula == rd.Formula(prefix=[("a", 7), ("e", 2)], clauses=[[7, 2], [-7, -2]])
    assert formula == eval(repr(formula), vars(rd)) == pickle.loads(pickle.dumps(formula))
    formula.clauses.append([1])
    assert rd.evaluate(formula) is False
    assert str(formula).endswith("(x1)")


def test_a_positive_cnf_is_a_game():
    assert rd.evaluate(rd.PositiveCnf(clauses=[[1], [2]])) is False
    assert rd.evaluate(rd.Formula(clauses=[[1], [2]])) is True


@pytest.mark.parametrize("seed", range(30))
def test_a_board_its_rules_and_its_class_have_one_winner(seed):
    graph = nx.gnp_random_graph(9, 0.3, seed=seed)
    board = rd.Board("node-kayles", graph)
    winners = {rd.solve(game).winner for game in (board, kayles_rules(graph), Kayles(graph))}
    assert winners == {rd.solve(board, search="plain").winner}


@pytest.mark.parametrize("search", ["learning", "memo", "plain"])
def test_a_heap_is_lost_at_multiples_of_three(search):
    losses = [n for n in range(13) if rd.solve(Heap(n), search=search).winner == "second"]
    assert losses == [0, 3, 6, 9, 12]


def test_a_deep_game_is_solved_and_certified():
    assert rd.solve(Heap(30_000), certificate=True).winner == "second"
    assert rd.solve(Heap(3001), line=True).line[0] == "take 1"


def test_a_class_may_choose_its_mover_and_its_outcome():
    class Misere(Heap):
        def outcome(self, position):
            return "mover"

    class Solitaire(Heap):
        def mover(self, position):
            return "second"

    class Drawn(Heap):
        def outcome(self, position):
            return "tie"

    assert [n for n in range(8) if rd.solve(Misere(n)).winner == "second"] == [1, 4, 7]
    assert {rd.solve(Solitaire(n)).winner for n in range(5)} == {"first"}
    assert rd.solve(Drawn(5), certificate=True).winner == "tie"


def test_rules_have_movers_endings_and_extra_turns():
    rules = rd.Rules(["a", "b"], stuck="tie")
    rules.move("a", by="first", needs=["a"], removes=["a"], again=True)
    rules.move("b", by="first", needs=["b"], forbids=["a"], removes=["b"], adds=[("won", 1)])
    assert rd.solve(rules).winner == "tie"
    rules.ending(needs=[("won", 1)], winner="opponent")
    assert rd.solve(rules, line=True).line == ["a", "b"]
    assert (
        json.loads(command("solve", "-", "--json", stdin=rules.to_json()).stdout)["winner"]
        == "first"
    )


def test_answers_use_the_own_names_even_where_they_print_alike():
    path = [1, "1", (1,), "(1)", frozenset([1, 2]), 2.5, 'a "b"\n', object()]
    graph = nx.path_graph(path, nx.DiGraph)
    board = rd.Board("directed-vertex-geography", graph, start=1)
    assert rd.solve(board, line=True).line == path[1:]
    assert nx.utils.graphs_equal(board.expanded().graph, graph)
    star = nx.star_graph([(0, 0), "(0,0)", 0, "0"])
    for game in (rd.Board("node-kayles", star), kayles_rules(star), Kayles(star)):
        assert rd.solve(game, line=True).line in (
            [(0, 0)],
            *map(list, itertools.permutations(["(0,0)", 0, "0"])),
        )


def test_every_field_takes_own_names():
    assert rd.solve(rd.Board("maker-breaker", sets=[{(0, 0), 1}, {(0, 0), 2}]), line=True).line[
        0
    ] == (0, 0)
    tron = rd.Board("undirected-tron", nx.grid_2d_graph(1, 5), tokens=[(0, 0), (0, 3)])
    assert rd.solve(tron).winner == "second"
    assert rd.solve(rd.Board("col", [(0, 1)], colours={"blue": [0]})).winner == "second"
    assert rd.solve(rd.Board("node-kayles", [(0, 1)], misere=True)).winner == "second"
    assert (
        rd.solve(rd.Board("directed-edge-geography", [(0, 0), (0, 0)], start=0)).winner == "second"
    )
    assert rd.solve(rd.Board("node-kayles", nx.path_graph(3)), nimber=True).nimber == 2


def test_a_board_goes_through_its_file(tmp_path):
    graph = nx.DiGraph([("a", "b"), ("b", "c")])
    nx.set_node_attributes(graph, {"a": (0, 0), "b": (1, 2), "c": (3, 1)}, "pos")
    (tmp_path / "a.json").write_text(rd.Board("directed-tron", graph, tokens=["a", "c"]).to_json())
    board = rd.Board.read(tmp_path / "a.json")
    assert board.tokens == ["a", "c"] and nx.utils.graphs_equal(board.graph, graph)
    assert eval(repr(board), vars(rd)).tokens == ["a", "c"]
    (tmp_path / "b.dot").write_text("digraph { a -> b }")
    assert (
        rd.solve(rd.Board.read(tmp_path / "b.dot", "directed-edge-geography", start="b")).winner
        == "second"
    )


def test_a_table_is_read_as_its_name_and_the_keywords_say(tmp_path):
    for name in ("edges.csv", "edges.dot"):
        (tmp_path / name).write_text("one,other\na,b\n")
    with pytest.raises(rd.Error, match="heading"):
        rd.Board.read(tmp_path / "edges.csv", "node-kayles")
    assert len(rd.Board.read(tmp_path / "edges.csv", "node-kayles", heading=False).graph) == 4
    pieces = {"start": "a", "goals": {"blue": ["b"]}}
    board = rd.Board.read(
        tmp_path / "edges.dot", "slime-trail", format="csv", heading=True, **pieces
    )
    assert len(board.graph) == 2 and rd.solve(board).winner == "first"


def test_a_board_whose_winner_corridors_could_change_is_not_embedded():
    with pytest.raises(rd.Error, match="corridors can change the winner"):
        rd.embed(rd.Board("node-kayles", nx.path_graph(3)), "square")


def test_a_board_is_laid_into_a_lattice():
    board = rd.Board("undirected-vertex-geography", nx.cycle_graph(3), start=0)
    laid = rd.embed(board, "hex", even=[(1, 0)])
    assert laid.start == 0 and len(laid.graph) % 2 == 0
    assert (rd.solve(board).winner, rd.solve(laid).winner) == ("second", "first")
    cells = rd.Board("slime-trail", lattice="hex", cells=["B..", ".S.", "#.R"])
    assert rd.solve(cells).winner == rd.solve(cells.expanded()).winner == "first"


def test_a_certificate_is_one_that_the_command_verifies(tmp_path):
    board = rd.reduce("directed-geography", "exists x forall y (x | y)")
    (tmp_path / "proof.json").write_text(rd.solve(board, certificate=True).certificate)
    assert command("verify", "-", tmp_path / "proof.json", stdin=board.to_json()).returncode == 0


def test_a_limit_is_unknown():
    assert rd.solve(Heap(1000), max_nodes=10, line=True).winner == "unknown"
    assert rd.solve(Kayles(nx.grid_2d_graph(9, 9)), timeout=0.05).winner == "unknown"


def test_an_unknown_result_names_its_limit():
    grid = rd.Board("node-kayles", nx.grid_2d_graph(12, 12))
    assert rd.solve(grid, max_nodes=10).limit == "nodes"
    assert rd.solve(grid, timeout=0.01).limit == "time"
    assert rd.solve(Heap(3), max_nodes=100).limit is None
    assert "node limit" in rd.compare(Heap(99), Heap(99), max_nodes=5).message
    clauses = list(itertools.combinations(range(1, 9), 5))
    for formula in (rd.Formula(clauses=clauses), rd.PositiveCnf(clauses=clauses)):
        with pytest.warns(UserWarning, match="node limit"):
            assert rd.evaluate(formula, max_nodes=0) is None


def test_other_threads_run_while_a_board_is_solved():
    board = rd.Board("node-kayles", nx.grid_2d_graph(9, 9))
    solving = threading.Thread(target=lambda: rd.solve(board, search="plain", timeout=1.5))
    solving.start()
    turns = 0
    while solving.is_alive():
        solving.join(0.005)
        turns += 1
    assert turns > 20


def test_a_fact_that_can_never_be_true_is_a_warning():
    rules = rd.Rules(["free"])
    rules.move("a", needs=["fre"], removes=["free"])
    with pytest.warns(UserWarning, match="fre"):
        rd.solve(rules)


def game_with(**members):
    return type("Mine", (rd.Game,), {"start": 0, "moves": lambda self, p: [], **members})()


def rules_with(**move):
    rules = rd.Rules([("free", 1)])
    rules.move("a", **move)
    return rules


def shuffled(self, position):
    moves = [(k, position + k) for k in (1, 2, 3) if position < 60]
    return random.sample(moves, len(moves))


@pytest.mark.parametrize(
    ("attempt", "kind", "words"),
    [
        (lambda: rd.Formula("exists x (x |"), rd.Error, "line 1, column"),
        (lambda: rd.Formula(clauses=[[1, 0]]), rd.Error, "0 is no literal"),
        (lambda: rd.Formula(prefix=[("E", 1)]), rd.Error, r'expected \("e", v\)'),
        (lambda: rd.Formula.read("missing.qdimacs"), rd.Error, "missing.qdimacs"),
        (lambda: rd.PositiveCnf(clauses=[[-1]]), rd.Error, "no negation"),
        (lambda: rd.Board("kayles"), rd.Error, "expected one of.*node-kayles"),
        (lambda: rd.Board("poset", nx.path_graph(2)), rd.Error, "directed graph"),
        (lambda: rd.Board("directed-tron", [(1, 2)], tokens="12"), rd.Error, "`tokens`"),
        (
            lambda: rd.solve(rd.Board("directed-tron", [(1, 2)], tokens=[1, 3])),
            rd.Error,
            '^vertex "3" is not',
        ),
        (
            lambda: rd.solve(rd.Board("node-kayles", [(1, 2)], strat=1)),
            rd.Error,
            "^unknown field `strat`",
        ),
        (lambda: rd.solve(rd.Board("directed-edge-geography", [(1, 2)])), rd.Error, "start"),
        (lambda: rd.solve(rd.Board("node-kayles", meta=object())), rd.Error, "no JSON value"),
        (lambda: rd.solve(nx.path_graph(2)), TypeError, "rd.Board.*not Graph"),
        (lambda: rd.solve(Heap(1), max_node=1), TypeError, "max_nodes"),
        (lambda: rd.solve(Heap(1), timeout="soon"), rd.Error, "expected a time"),
        (lambda: rd.solve(Heap(1), max_nodes=-1), rd.Error, "max.nodes"),
        (lambda: rd.solve(rules_with(by="blue")), rd.Error, "^unknown player `blue`"),
        (lambda: rd.solve(rules_with(needs="free")), rd.Error, r"write \['free'\]"),
        (lambda: rd.solve(rules_with(removes=("free", 1))), rd.Error, r"write \[\('free', 1\)\]"),
        (lambda: rd.solve(rules_with()), rd.Error, "never ends"),
        (lambda: rd.solve(game_with(moves=lambda self, p: [("a", 1 - p)])), rd.Error, "0 → 1 → 0"),
        (
            lambda: rd.solve(game_with(moves=lambda self, p: [("a", p + 1)])),
            rd.Error,
            "seems never to end",
        ),
        (lambda: rd.solve(game_with(moves=lambda self, p: None)), TypeError, "gave None"),
        (lambda: rd.solve(game_with(moves=lambda self, p: [1])), TypeError, "pairs"),
        (lambda: rd.solve(game_with(moves=lambda self, p: [("a", [])])), TypeError, "unhashable"),
        (lambda: rd.solve(game_with(moves=lambda self, p: 1 / p)), ZeroDivisionError, "zero"),
        (lambda: rd.solve(game_with(mover=lambda self, p: 1)), rd.Error, "`mover` gave 1"),
        (lambda: rd.solve(game_with(outcome=lambda self, p: True)), rd.Error, "`outcome`.*True"),
        (lambda: rd.solve(game_with(moves=shuffled), line=True), rd.Error, "deterministic"),
        (
            lambda: rd.solve(
                game_with(moves=lambda self, p: [("a", 1), ("a", 2)] * (p == 0)), line=True
            ),
            rd.Error,
            "two moves",
        ),
    ],
)
def test_bad_input_is_a_clear_exception(attempt, kind, words):
    with pytest.raises(kind, match=words):
        attempt()


def test_positions_of_one_hash_are_told_apart():
    class Size(int):
        def __hash__(self):
            return self % 2

    class Colliding(Heap):
        def moves(self, position):
            return [(name, Size(after)) for name, after in super().moves(position)]

    assert [n for n in range(10) if rd.solve(Colliding(Size(n))).winner == "second"] == [0, 3, 6, 9]
