import networkx as nx

import reductio as rd

board = rd.Board("undirected-vertex-geography", nx.path_graph(4), start=0)
assert rd.solve(board).winner == "first"


def heap(size):
    rules = rd.Rules(facts=[size])
    for left in range(size + 1):
        for k in range(1, min(left, 2) + 1):
            rules.move(f"take {k}", needs=[left], removes=[left], adds=[left - k])
    return rules


assert rd.solve(heap(9)).winner == "second"


class Heap(rd.Game):
    def __init__(self, size):
        self.start = size

    def moves(self, position):
        return [(f"take {k}", position - k) for k in (1, 2) if k <= position]


rd.compare(heap(9), Heap(9)).assert_agreed()
