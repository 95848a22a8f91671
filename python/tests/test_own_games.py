"""One's own game as a source, and two statements of one game."""

import itertools

import networkx as nx
import pytest
import reductio as rd
from geography import to_geography
from samples import Heap, Kayles, kayles_rules
from tron import tron

FEW = {"cases": 60, "max_vars": 5}


class ArcKayles(rd.Game):
    def __init__(self, graph):
        self.graph, self.start = graph, frozenset(graph)

    def moves(self, left):
        return [((u, v), left - {u, v}) for u, v in self.graph.edges if {u, v} <= left]


def to_line_graph(board):
    return rd.Board("node-kayles", nx.line_graph(board.graph))


def to_same_graph(board):
    return rd.Board("node-kayles", board.graph)


def test_graphs_are_generated_and_shrunk_for_a_function():
    report = rd.check(to_line_graph, source=ArcKayles, **FEW)
    assert report.verdict == "agreed" and min(report.cases.true, report.cases.false) > 10
    [found] = rd.check(to_same_graph, source=ArcKayles, **FEW).counterexamples
    assert len(found.instance.graph) == 1


def test_graphs_may_be_directed_and_have_tokens():
    source = rd.Graphs(tron, directed=True, tokens=2)
    shipped = lambda board: rd.Board("directed-tron", board.graph, tokens=board.tokens)
    swapped = lambda board: rd.Board("directed-tron", board.graph, tokens=board.tokens[::-1])
    rd.check(shipped, source=source, source_require="planar", **FEW).assert_agreed()
    assert len(rd.check(swapped, source=source, **FEW).counterexamples[0].instance.graph) == 3


def test_given_graphs_keep_their_vertices(tmp_path):
    seen = []
    grid = nx.grid_2d_graph(2, 3)
    rd.check(
        lambda board: seen.append(board) or to_line_graph(board), source=ArcKayles, board=grid
    ).assert_agreed()
    assert nx.utils.graphs_equal(seen[0].graph, grid)
    rd.check(to_same_graph, source=ArcKayles, corpus=tmp_path, **FEW)
    assert (
        rd.check(to_same_graph, source=ArcKayles, corpus=tmp_path, replay=True).verdict == "refuted"
    )


def test_generated_graphs_are_simple_and_a_given_one_stays_as_it_is():
    seen = []

    def noting(graph):
        seen.append(graph)
        return Kayles(graph)

    rd.check(to_same_graph, source=noting, **FEW).assert_agreed()
    assert not any(graph.is_multigraph() or nx.number_of_selfloops(graph) for graph in seen)
    rd.check(to_same_graph, source=noting, board=nx.MultiGraph([(0, 1), (0, 1), (1, 1)]))
    assert seen[-1].number_of_edges() == 3


def test_an_iterable_of_formulas_or_boards_is_a_source():
    formulas = (rd.Formula(prefix=[("e", 1)], clauses=[[1]] * n) for n in itertools.count(1))
    assert rd.check(to_geography, source=formulas, cases=7).cases == (7, 0, 0)
    boards = [rd.Board("node-kayles", nx.path_graph(n)) for n in range(1, 6)]
    assert rd.check("poset", source=boards).cases == (4, 1, 0)


def test_values_of_any_type_are_checked_and_shrunk():
    def to_heap(numbers):
        size = sum(number for number in numbers if number < 50)
        numbers.clear()
        return Heap(size)

    def drops(numbers):
        return [numbers[:k] + numbers[k + 1 :] for k in range(len(numbers))]

    items = [[1, 2], [4], [3, 6, 70, 9]]
    for judge in ({"truth": lambda xs: sum(xs) % 3 > 0}, {"game": lambda xs: Heap(sum(xs))}):
        assert rd.check(to_heap, source=rd.Instances(items[:2], **judge)).cases == (1, 1, 0)
        report = rd.check(to_heap, source=rd.Instances(items, shrink=drops, **judge))
        assert report.counterexamples[0].instance == [70] and "instance    [70]" in str(report)
    with pytest.raises(ZeroDivisionError):
        rd.check(to_heap, source=rd.Instances(items, shrink=lambda xs: 1 / 0, **judge))
    with pytest.raises(TypeError, match="True or False"):
        rd.check(to_heap, source=rd.Instances(items, truth=lambda xs: "second"))
    with pytest.raises(TypeError, match="width= does not apply"):
        rd.check(to_heap, source=rd.Instances(items, **judge), width=3)


def forgetful_rules(graph):
    """A vertex with two neighbours forgets the second."""
    rules = rd.Rules(graph)
    for v in graph:
        rules.move(v, needs=[v], removes=[v, *list(graph[v])[:1]])
    return rules


def test_two_statements_are_compared_up_to_their_first_difference():
    graph = nx.path_graph(4)
    rd.compare(kayles_rules(graph), Kayles(graph)).assert_agreed()
    rd.compare(rd.Board("node-kayles", graph), Kayles(graph)).assert_agreed()
    comparison = rd.compare(forgetful_rules(graph), Kayles(graph))
    assert comparison.line == [1]
    with pytest.raises(AssertionError, match="after 1, only the first game allows `2`"):
        comparison.assert_agreed()
    assert rd.compare(kayles_rules(graph), Kayles(graph), max_nodes=2).verdict == "inconclusive"


def test_two_functions_are_compared_on_a_shrunk_graph():
    rd.compare(kayles_rules, Kayles, cases=60).assert_agreed()
    comparison = rd.compare(forgetful_rules, Kayles)
    assert nx.is_isomorphic(comparison.instance.graph, nx.path_graph(3))
    assert comparison.instance.graph.degree(*comparison.line) == 2
    shipped = lambda graph, *tokens: rd.Board("directed-tron", graph, tokens=tokens)
    rd.compare(tron, shipped, directed=True, tokens=2, cases=60).assert_agreed()
    assert rd.compare(kayles_rules, Kayles, cases=30, max_nodes=3).verdict == "inconclusive"


class Subtraction(rd.Game):
    def __init__(self, size):
        self.start = size

    def moves(self, position):
        return [(k, position - k) for k in (1, 2, 3) if k <= position]


def test_a_class_whose_players_have_the_same_moves_has_a_nimber():
    nimbers = [rd.solve(Subtraction(size), nimber=True).nimber for size in range(9)]
    assert nimbers == [0, 1, 2, 3, 0, 1, 2, 3, 0]

    class Partizan(Subtraction):
        def mover(self, position):
            return "first" if position % 2 else "second"

    class Misere(Subtraction):
        def outcome(self, position):
            return "mover"

    for game in (Partizan(5), Misere(5)):
        with pytest.raises(rd.Error, match="nimber"):
            rd.solve(game, nimber=True)
