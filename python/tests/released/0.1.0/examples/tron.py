"""Tron's rules, and a reduction to it from QBF."""

from itertools import pairwise, product

import networkx as nx
import reductio as rd


def tron(graph: "nx.DiGraph[str]", first: str, second: str) -> rd.Rules:
    """Each player moves their own token along an arc, to a vertex that no token has visited."""
    rules = rd.Rules([("first", first), ("second", second), first, second], graph=graph)
    for player, (u, v) in product(("first", "second"), graph.edges):
        at, to = (player, u), (player, v)
        rules.move(v, by=player, needs=[at], forbids=[v], removes=[at], adds=[to, v])
    return rules


def to_tron(formula: rd.Formula) -> rd.Rules:
    """The prefix is ∃x1 ∀x2 … ∀xn. Visiting a literal makes it false."""
    n, clauses = len(formula.prefix), formula.clauses * (2 if len(formula.clauses) == 1 else 1)
    graph: nx.DiGraph[str] = nx.DiGraph()
    for i, sign in product(range(1, n + 1), (1, -1)):
        nx.add_path(graph, [f"p{i}", str(sign * i), f"p{i + 2}"])
    # The first player waits, while the second circles the clauses and leaves one open.
    waiting = [f"p{n + 1}", *(f"w{k}" for k in range(1, 2 * len(clauses)))]
    graph.add_edges_from(pairwise(waiting))
    for j, clause in enumerate(clauses):
        nx.add_path(graph, [waiting[-1], f"c{j}", f"e{j}", f"c{(j + 1) % len(clauses)}"])
        nx.add_path(graph, [f"p{n + 2}", f"e{j}", "tail"])
        graph.add_edges_from((f"c{j}", str(literal)) for literal in clause)
    return tron(graph, "p1", "p2")


if __name__ == "__main__":
    print(rd.check(to_tron, parity="even"))
