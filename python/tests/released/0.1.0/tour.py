import networkx as nx
import reductio as rd

board = rd.Board("node-kayles", nx.petersen_graph())
board

rd.solve(board, line=True, nimber=True)

def to_geography(formula, pad=False):
    graph, n = nx.DiGraph(), len(formula.prefix)
    for i in range(1, n + 1):
        for literal in (i, -i):
            nx.add_path(graph, [f"pick{i}", literal, f"join{i}", f"pick{i + 1}"])
    hub = [f"pick{n + 1}", "pad"] if pad and n % 2 == 0 else [f"pick{n + 1}"]
    for j, clause in enumerate(formula.clauses):
        for literal in clause:
            nx.add_path(graph, [*hub, f"clause{j}", literal])
    return rd.Board("directed-edge-geography", graph, start="pick1")


report = rd.check(to_geography, cases=200)
report

found = report.counterexamples[0]
print(found.instance, "is", rd.evaluate(found.instance))
rd.draw(to_geography(found.instance, pad=True), perfect=True)

report = rd.check(lambda formula: to_geography(formula, pad=True), name="padded", cases=200)
report.assert_agreed()
report

arc = rd.Gadget.shipped("arc")
arc

rd.prove(arc)
