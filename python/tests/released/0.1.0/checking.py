import reductio as rd


def misere(board):
    graph = board.graph.copy()
    graph.add_edges_from((v, ("sink", v)) for v in board.graph)
    return rd.Board(board.game, graph, start=board.start, misere=True)


rd.check(misere, source="directed-vertex-geography", cases=100).assert_agreed()


rd.check("planar-geography", then=misere, max_vars=2, cases=20).assert_agreed()
