"""Games and reductions that several test files use. A worker process imports them by name."""

import subprocess
import sys

import networkx as nx
import reductio as rd
from geography import to_geography


def command(*words, stdin=""):
    run = [sys.executable, "-m", "reductio", *map(str, words)]
    return subprocess.run(run, input=stdin, capture_output=True, text=True, check=False)


class Heap(rd.Game):
    def __init__(self, size):
        self.start = size

    def moves(self, position):
        return [(f"take {k}", position - k) for k in (1, 2) if k <= position]


class Kayles(rd.Game):
    def __init__(self, graph):
        self.graph, self.start = graph, frozenset(graph)

    def moves(self, left):
        return [(v, left - {v, *self.graph[v]}) for v in self.graph if v in left]


class Geography(rd.Game):
    def __init__(self, board):
        self.graph, self.start = board.graph, (board.start, frozenset())
        self.legend = board.fields.get("legend")

    def moves(self, position):
        at, used = position
        return [(to, (to, used | {(at, to)})) for to in self.graph[at] if (at, to) not in used]


def kayles_rules(graph):
    rules = rd.Rules([("free", v) for v in graph], graph=graph)
    for v in graph:
        rules.move(v, needs=[("free", v)], removes=[("free", u) for u in [v, *graph[v]]])
    return rules


def without_pad(formula):
    """Wrong where the number of variables is even."""
    board = to_geography(formula)
    if "pad" in board.graph:
        hub = f"pick{len(formula.prefix) + 1}"
        board.graph = nx.contracted_nodes(board.graph, hub, "pad", self_loops=False)
    return rd.Board(board.game, board.graph, start=board.start)


def fails_on_long_clauses(formula):
    widths = {1: "unit", 2: "pair"}
    [widths[len(clause)] for clause in formula.clauses]
    return to_geography(formula)
