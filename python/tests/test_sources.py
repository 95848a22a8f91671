"""Puzzles, circuits and 3-SAT, as boards and as sources."""

import json
import random

import networkx as nx
import pytest
import reductio as rd

ARCS = [((0, 0), 1, 2), (1, 2, 2), (2, (0, 0), 1), (2, (0, 0), 1), (2, 1, 1), (1, 2, 1)]


def arcs_of(board):
    file = json.loads(board.to_json())
    arcs = [(*ends, weight) for ends, weight in zip(file["edges"], file["weights"], strict=True)]
    return sorted(arcs), arcs[file["target"]]


def test_weights_and_the_target_stay_with_their_arcs_in_any_order(tmp_path):
    for seed in range(6):
        arcs = random.Random(seed).sample(ARCS, len(ARCS))
        edges, weights = [arc[:2] for arc in arcs], [arc[2] for arc in arcs]
        fields = {"edges": edges, "weights": weights, "target": arcs.index((1, 2, 1))}
        board = rd.Board("ncl", **fields)
        graph = nx.MultiDiGraph()
        graph.add_weighted_edges_from(arcs)
        place = list(graph.edges(data="weight")).index((1, 2, 1))
        (tmp_path / "board.json").write_text(board.to_json())
        others = [rd.Board("ncl", graph, target=place), rd.Board.read(tmp_path / "board.json")]
        for each in [board, board.expanded(), eval(f"rd.{board!r}"), *others]:
            assert arcs_of(each)[1] == ("1", "2", 1)
            assert arcs_of(each) == arcs_of(board)
        assert rd.solve({"game": "ncl", **fields}).solvable and rd.solve(board).solvable
        assert not any("is_target" in data for *_, data in graph.edges(data=True))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"weights": [2], "target": 0}, "has 1 entries"),
        ({"weights": [2, 3], "target": 0}, "1 or 2, not 3"),
        ({"weights": [2, 1], "target": 0}, "inflow of 1"),
        ({"weights": [2, 2], "target": 2}, "an arc's place"),
        ({"weights": [2, 2]}, "no `target`"),
        ({"target": (0, 1)}, "has no weight"),
    ],
)
def test_a_bad_constraint_graph_is_refused(fields, cause):
    with pytest.raises(rd.Error, match=cause):
        rd.solve(rd.Board("ncl", [(0, 1), (1, 0)], **fields))


def test_stones_stand_on_ones_own_vertices(tmp_path):
    board = rd.Board("sliding-tokens", nx.grid_2d_graph(1, 4), stones=[(0, 0)], target=(0, 2))
    assert len(rd.solve(board, line=True).line) == 2 and board.expanded().target == (0, 2)
    (tmp_path / "path.txt").write_text("0 1\n1 2\n")
    read = rd.Board.read(tmp_path / "path.txt", "sliding-tokens", stones=[0, 2], target=1)
    assert (read.stones, read.target, rd.solve(read).solvable) == (["0", "2"], "1", False)


def test_a_reduction_gets_a_circuits_gates_in_the_order_of_the_signals():
    def copy(circuit):
        started = set()
        for gate in circuit.gates:
            assert started >= set(gate.inputs) and gate.name in circuit.graph
            started |= set(gate.outputs)
        return rd.Board("circuit", gates=circuit.gates)

    rd.check(copy, source="circuit", min_vars=4, max_vars=4, cases=30).assert_agreed()

    def greedy(circuit):
        gates = [g._replace(kind="split") if g.kind == "choice" else g for g in circuit.gates]
        return {"game": "circuit", "gates": gates}

    found = rd.check(greedy, source="circuit", cases=30).counterexamples[0].instance
    assert [gate.kind for gate in found.gates] == ["true", "choice", "and", "goal"]


def test_a_legend_takes_ones_own_vertices():
    legend = {"gates": {"x": [(0, 0)]}, "wires": {1: (0, 1)}}
    board = rd.Board("col", nx.grid_2d_graph(1, 2), legend=legend)
    assert board.expanded().fields["legend"] == {"gates": {"x": [(0, 0)]}, "wires": {"1": (0, 1)}}
    with pytest.raises(rd.Error, match="not among the board's vertices"):
        rd.solve(rd.Board("col", nx.path_graph(2), legend={"gates": {"x": [2]}}))


def test_sat_gives_three_variables_in_each_clause():
    def to_puzzle(formula):
        assert {quantifier for quantifier, _ in formula.prefix} == {"e"}
        puzzle = rd.Puzzle(facts=["before 1"])
        for _, v in formula.prefix:
            for literal in (v, -v):
                here = [f"before {v}"]
                holds = [j for j, clause in enumerate(formula.clauses) if literal in clause]
                puzzle.move(literal, needs=here, removes=here, adds=[f"before {v + 1}", *holds])
        assert all(len(set(map(abs, clause))) == len(clause) == 3 for clause in formula.clauses)
        puzzle.goal(needs=range(len(formula.clauses)))
        return puzzle

    rd.check(to_puzzle, source="sat", min_vars=5, max_vars=6, cases=60).assert_agreed()
    with pytest.raises(rd.Error, match="existential"):
        rd.check(to_puzzle, source="sat", prefix="alternating")
