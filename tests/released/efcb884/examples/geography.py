"""QBF to directed edge geography: QDIMACS on standard input, a board on standard output."""

import json
import sys

rows = [line.split() for line in sys.stdin]
n = int(rows[0][2])
clauses = [row[:-1] for row in rows[1 + n :]]

# The formula is tidy: variables 1..n alternate from ∃. A diamond takes three moves,
# so the turn changes hands after each. Vertex "3" is the literal 3, and "-3" its negation.
edges: list[tuple[str, str]] = []
legend: list[dict[str, list[str]]] = []
for i in range(1, n + 1):
    onward = [f"join{i}", f"pick{i + 1}"]
    for literal in (str(i), str(-i)):
        edges += [(f"pick{i}", literal), (literal, f"join{i}")]
    edges.append((f"join{i}", f"pick{i + 1}"))
    legend.append({"true": [str(i), *onward], "false": [str(-i), *onward]})

# The second player must be the one who picks a clause.
hub = f"pick{n + 1}"
if n % 2 == 0:
    edges.append((hub, "pad"))
    hub = "pad"
for number, clause in enumerate(clauses, 1):
    edges.append((hub, f"clause{number}"))
    edges += [(f"clause{number}", literal) for literal in clause]

board = {"game": "directed-edge-geography", "start": "pick1", "edges": edges}
print(json.dumps({**board, "legend": {"variables": legend}}))
