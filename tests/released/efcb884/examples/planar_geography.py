"""QBF to planar directed vertex geography, after Lichtenstein and Sipser, with no geometry.

The board names the arcs that may cross, and reductio puts a crossover at each crossing:

    reductio check --batch --exec 'python3 examples/planar_geography.py' \\
        --gadget gadgets/arc-crossover.toml --require planar --require assumptions
"""

import json
import sys

Arc = tuple[str, str]


def arcs_of(qdimacs: str) -> tuple[list[Arc], list[Arc]]:
    """The arcs that no other may cross, and the links from clauses to literals, which may cross."""
    rows = [line.split() for line in qdimacs.splitlines()]
    n = int(rows[0][2])
    clauses = [[int(word) for word in row[:-1]] for row in rows[1 + n :]]

    # Variables alternate from ∃, and the last must be existential. Visiting a literal makes it true.
    last = n if n % 2 == 1 else n + 1
    fixed: list[Arc] = []
    for i in range(1, last + 1):
        for literal in (str(i), str(-i)):
            fixed += [(f"top{i}", literal), (literal, f"join{i}")]
        fixed.append((f"join{i}", f"top{i + 1}"))

    links: list[Arc] = []
    for number, clause in enumerate(clauses, 1):
        fixed.append((f"top{last + 1}", f"clause{number}"))
        # The first player follows a link, and wins if the literal's negation is still there.
        links += [(f"clause{number}", str(-literal)) for literal in clause]
    return fixed, links


def board(fixed: list[Arc], links: list[Arc]) -> dict[str, object]:
    return {
        "game": "directed-vertex-geography",
        "start": "top1",
        "edges": fixed + links,
        "uncross": {"role": "arc-crossover", "edges": links},
    }


if __name__ == "__main__":
    for request in sys.stdin:
        print(json.dumps(board(*arcs_of(json.loads(request)["formula"]))), flush=True)
