"""POS CNF to Col, after Fenner, Grier, Messner, Schaeffer and Thierauf. True means second.

Each variable is a copy of a gadget with no contract, so this reduction is its only judge:

    reductio gadget mutate examples/col-variable.toml --source pos-cnf --true-means second \\
        --batch --exec 'python3 examples/col.py'
"""

import itertools
import json
import sys


def board(dimacs: str) -> dict[str, object]:
    header, *rows = [line.split() for line in dimacs.splitlines()]
    variables = ["h", *(str(i) for i in range(1, int(header[2]) + 1))]
    clauses = {f"clause{number}": ["h", *row[:-1]] for number, row in enumerate(rows, 1)}
    edges = list(itertools.combinations(clauses, 2))
    edges += [(clause, f"x{v}") for clause, members in clauses.items() for v in members]
    copies = [{"role": "variable", "name": f"v{v}", "ports": {"x": f"x{v}"}} for v in variables]
    return {"game": "col", "edges": edges, "copies": copies}


for request in sys.stdin:
    print(json.dumps(board(json.loads(request)["formula"])), flush=True)
