"""Puzzles, and games that can go on for ever."""

import networkx as nx
import pytest
import reductio as rd


def walk(graph, start, goal):
    puzzle = rd.Puzzle([start], graph=graph)
    for u, v in graph.to_directed().edges:
        puzzle.move((u, v), needs=[u], removes=[u], adds=[v])
    puzzle.goal(needs=[goal])
    return puzzle


class Ring(rd.Game):
    """One player walks round a ring, and wins at its far side if there is a door."""

    endless = "second"
    start = 0

    def __init__(self, size, door):
        self.size, self.door = size, door

    def moves(self, at):
        return [] if at == self.door else [(step, (at + step) % self.size) for step in (1, -1)]

    def mover(self, at):
        return "first"

    def outcome(self, at):
        return "first"


def test_a_solution_is_a_shortest_one():
    found = rd.solve(walk(nx.cycle_graph(9), 0, 6), line=True, certificate=True)
    assert (found.solvable, found.winner) == (True, "first")
    assert (found.line, found.repeats_from) == ([(0, 8), (8, 7), (7, 6)], None)


def test_an_unsolvable_puzzle_has_a_certificate_and_no_line():
    graph = nx.disjoint_union(nx.cycle_graph(4), nx.path_graph(2))
    found = rd.solve(walk(graph, 0, 5), line=True, certificate=True)
    assert (found.solvable, found.line) == (False, [])
    assert "?" in found.certificate


def test_a_game_may_loop_and_be_long():
    assert rd.solve(Ring(20_000, 9_000), line=True).line == [1] * 9_000
    found = rd.solve(Ring(5, None), line=True, certificate=True)
    assert (found.winner, found.repeats_from, found.solvable) == ("second", 0, None)
    assert sum(found.line) % 5 == 0


def test_a_game_with_ever_more_positions_meets_the_memory_limit():
    found = rd.solve(Ring(10**30, None), memory=2)
    assert (found.winner, found.limit) == ("unknown", "memory")


def test_endless_is_named_where_it_is_missing_or_wrong():
    ring = Ring(5, None)
    for ring.endless, cause in ((None, "its result as `endless`"), ("draw", "`endless`.*draw")):
        rules = rd.Rules(endless=ring.endless)
        rules.move("pass")
        for game in (ring, rules):
            with pytest.raises(rd.Error, match=cause):
                rd.solve(game)
    with pytest.raises(rd.Error, match="second player"):
        rd.Puzzle().move("a", by="second")


def assignments(clauses):
    """Flip variables at will. The goal is met once every clause has been ticked off as true."""
    puzzle = rd.Puzzle()
    ticks = [("tick", number) for number in range(len(clauses))]
    for v in {abs(literal) for clause in clauses for literal in clause}:
        puzzle.move(v, forbids=[v], adds=[v], removes=ticks)
        puzzle.move(-v, needs=[v], removes=[v, *ticks])
    for tick, clause in zip(ticks, clauses, strict=True):
        for literal in clause:
            held = {"needs" if literal > 0 else "forbids": [abs(literal)]}
            puzzle.move((tick, literal), adds=[tick], **held)
    puzzle.goal(needs=ticks)
    return puzzle


def test_a_report_speaks_of_solvable_and_unsolvable():
    report = rd.check(lambda formula: assignments(formula.clauses), cases=50, max_vars=3)
    text = str(report)
    assert "the instance is false, but the puzzle is solvable" in text
    assert "should be   unsolvable" in text and "player" not in text
