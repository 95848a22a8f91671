"""Node Kayles, and Schaefer's reduction to it from QBF (1978), in one file.

A move takes a vertex and deletes it with its neighbours. Who cannot move loses.
src/reduce/catalogue/node_kayles.rs explains the construction. The game is shipped; this file shows
how a program states its own rules.

    reductio check --batch --exec 'python3 examples/node_kayles.py reduce' \\
        --game-exec 'python3 examples/node_kayles.py game' --require deviation
"""

import json
import sys
from itertools import combinations
from typing import Any

Json = dict[str, Any]


def reduce(qdimacs: str) -> Json:
    rows = [line.split() for line in qdimacs.splitlines()]
    n = int(rows[0][2])
    last = n if n % 2 == 1 else n + 1
    clauses = [row[:-1] for row in rows[1 + n :]] + [[str(last), str(-last)]]

    levels = {last + 1: [f"clause{k}" for k in range(1, len(clauses) + 1)]}
    edges = [(f"clause{k}", literal) for k, clause in enumerate(clauses, 1) for literal in clause]
    for i in range(last, 0, -1):
        later = list(levels)
        levels[i] = [str(i), str(-i)] + [f"punish{i}>{j}" for j in later]
        edges += [(f"punish{i}>{j}", v) for j in later for k in later if k != j for v in levels[k]]
    edges += [pair for level in levels.values() for pair in combinations(level, 2)]

    names = [name for i in sorted(levels) for name in levels[i]]
    bit = {name: 1 << index for index, name in enumerate(names)}
    deletes = dict(bit)
    for one, other in edges:
        deletes[one] |= bit[other]
        deletes[other] |= bit[one]
    # A position is all that the game's program gets, so it carries the graph, as bit masks.
    position = {"deletes": deletes, "left": sum(bit.values()), "mover": "first"}
    legend = [{"true": [str(i)], "false": [str(-i)]} for i in range(1, n + 1)]
    return {"game": "external", "position": position, "legend": {"variables": legend}}


def describe(position: Json, draw: bool) -> Json:
    deletes, left = position["deletes"], position["left"]
    vertices = {name: 1 << index for index, name in enumerate(deletes) if left >> index & 1}
    opponent = "second" if position["mover"] == "first" else "first"
    moves = [
        {"name": name, "position": {**position, "left": left & ~deletes[name], "mover": opponent}}
        for name in vertices
    ]
    answer = {"mover": position["mover"], "moves": moves}
    if draw:
        edges = [(a, b) for a, b in combinations(vertices, 2) if deletes[a] & vertices[b]]
        answer["graph"] = {"vertices": list(vertices), "edges": edges}
    return answer


for line in sys.stdin:
    request = json.loads(line)
    if sys.argv[1] == "reduce":
        print(json.dumps(reduce(request["formula"])), flush=True)
    else:
        print(json.dumps(describe(request["position"], "draw" in request)), flush=True)
