"""QBF to directed Tron, a game that this program states itself, as a rules board.

reductio check --batch --exec 'python3 examples/tron.py'
"""

import json
import sys
from itertools import pairwise

Arc = tuple[str, str]
Json = dict[str, object]


def tron(arcs: list[Arc], starts: dict[str, str]) -> Json:
    """The rules: move your token along an arc, to a vertex that no token has visited."""
    heads: dict[str, list[str]] = {}
    for tail, head in arcs:
        heads.setdefault(tail, []).append(head)
    facts: list[str] = []
    moves: list[Json] = []
    marks: list[Json] = []
    for (player, start), colour in zip(starts.items(), ["blue", "red"], strict=True):
        facts += [f"{player} at {start}", f"visited {start}"]
        reached = [start]
        for here in reached:
            at = f"{player} at {here}"
            marks.append({"show": f"{colour}-token", "when": at, "vertex": here})
            for there in heads.get(here, []):
                visited = f"visited {there}"
                step = {"needs": [at], "forbids": [visited], "removes": [at]}
                adds = [f"{player} at {there}", visited]
                moves.append({"name": there, "by": player, **step, "adds": adds})
                if there not in reached:
                    reached.append(there)
    vertices = list(dict.fromkeys(vertex for arc in arcs for vertex in arc))
    marks += [{"show": "deleted", "when": f"visited {v}", "vertex": v} for v in vertices]
    graph = {"directed": True, "vertices": vertices, "edges": arcs, "marks": marks}
    return {"game": "rules", "facts": facts, "moves": moves, **graph}


def reduce(qdimacs: str) -> Json:
    """The variables are 1..n, and alternate from ∃. Vertex "-3" is the negation of vertex "3"."""
    rows = [line.split() for line in qdimacs.splitlines()]
    variables = int(rows[0][2])
    clauses = [row[:-1] for row in rows[1 + variables :]]
    n = variables + variables % 2
    clauses *= 2 if len(clauses) == 1 else 1
    m = len(clauses)

    # The players take turns to visit a literal, which makes it false.
    arcs: list[Arc] = []
    legend: list[Json] = []
    for i in range(1, n + 1):
        for literal in (str(i), str(-i)):
            arcs += [(f"p{i}", literal), (literal, f"p{i + 2}")]
        onward = [] if i % 2 else [f"p{i + 1}", f"p{i + 2}"]
        legend.append({"true": [str(-i), *onward], "false": [str(i), *onward]})

    # The first player waits, while the second circles the clauses and leaves one.
    waits = [f"p{n + 1}", *(f"w{k}" for k in range(1, 2 * m))]
    arcs += pairwise(waits)
    for j, clause in enumerate(clauses):
        arcs += [(waits[-1], f"c{j}"), (f"p{n + 2}", f"e{j}"), (f"c{j}", f"e{j}")]
        arcs += [(f"e{j}", f"c{(j + 1) % m}"), (f"e{j}", "tail")]
        arcs += [(f"c{j}", literal) for literal in clause]

    board = tron(arcs, {"first": "p1", "second": "p2"})
    return {**board, "legend": {"variables": legend[:variables]}}


for line in sys.stdin:
    # With --batch, each line is a request. Without it, the whole input is one formula.
    formula = json.loads(line)["formula"] if line.startswith("{") else line + sys.stdin.read()
    print(json.dumps(reduce(formula)), flush=True)
