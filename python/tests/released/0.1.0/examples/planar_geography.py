"""QBF to planar vertex geography, with no geometry: the library places the crossovers."""

import networkx as nx
import reductio as rd

CROSSOVER = rd.Gadget.shipped("arc-crossover")


def to_planar_geography(formula: rd.Formula) -> rd.Board:
    """The prefix alternates from ∃. Visiting a literal makes it true, and blocks it."""
    graph: nx.DiGraph[int | str] = nx.DiGraph()
    # With an odd number of diamonds, the second player picks the clause.
    n = len(formula.prefix) | 1
    for i in range(1, n + 1):
        for literal in (i, -i):
            nx.add_path(graph, [f"pick{i}", literal, f"join{i}", f"pick{i + 1}"])
    links = []
    for j, clause in enumerate(formula.clauses):
        graph.add_edge(f"pick{n + 1}", f"clause{j}")
        links += [(f"clause{j}", -literal) for literal in clause]
    graph.add_edges_from(links)
    # Only one link is ever played, which is what the crossover's proof assumes.
    uncross = {"role": CROSSOVER, "edges": links}
    return rd.Board("directed-vertex-geography", graph, start="pick1", uncross=uncross)


if __name__ == "__main__":
    rd.prove(CROSSOVER).assert_proved()
    print(rd.check(to_planar_geography, require=["planar", "assumptions"], cases=500))
