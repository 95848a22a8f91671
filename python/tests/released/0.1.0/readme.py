import networkx as nx

import reductio as rd


def arc_kayles(graph):  # Take an edge, and delete both its ends. Who cannot move loses.
    rules = rd.Rules(facts=graph.nodes)
    for u, v in graph.edges:
        rules.move((u, v), needs=[u, v], removes=[u, v])
    return rules


def reduction(board):
    return rd.Board("node-kayles", nx.line_graph(board.graph))


rd.check(reduction, source=arc_kayles, cases=500).assert_agreed()
