"""The classic reduction from QBF to directed edge geography."""

import networkx as nx
import reductio as rd


def to_geography(formula: rd.Formula) -> rd.Board:
    """The prefix alternates from ∃. Visiting a literal makes it true."""
    graph: nx.DiGraph[int | str] = nx.DiGraph()
    n, legend = len(formula.prefix), []
    for i in range(1, n + 1):
        onward = [f"join{i}", f"pick{i + 1}"]
        for literal in (i, -i):
            nx.add_path(graph, [f"pick{i}", literal, *onward])
        legend.append({"true": [i, *onward], "false": [-i, *onward]})
    # The second player must be the one who picks a clause.
    hub = f"pick{n + 1}"
    if n % 2 == 0:
        graph.add_edge(hub, "pad")
        hub = "pad"
    for j, clause in enumerate(formula.clauses, 1):
        graph.add_edge(hub, f"clause{j}")
        graph.add_edges_from((f"clause{j}", literal) for literal in clause)
    return rd.Board("directed-edge-geography", graph, start="pick1", legend=legend)


if __name__ == "__main__":
    print(rd.check(to_geography))
