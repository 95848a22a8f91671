import networkx as nx

import reductio as rd

BLUE, RED = "first", "second"


def coloured(graph, start):
    rules = rd.Rules(facts=[("at", start)], graph=graph, players=["Blue", "Red"])
    for u, v, owner in graph.edges(data="owner"):
        at, to, used = ("at", u), ("at", v), ("used", u, v)
        rules.move(v, by=owner, needs=[at], forbids=[used], removes=[at], adds=[to, used])
        rules.mark("blue" if owner == BLUE else "red", unless=used, edge=(u, v))
        rules.mark("deleted", when=used, edge=(u, v))
    for v in graph:
        rules.mark("token", when=("at", v), vertex=v)
    return rules


def diamonds(formula):
    graph = nx.DiGraph()
    for quantifier, i in formula.prefix:
        owner, other = (BLUE, RED) if quantifier == "e" else (RED, BLUE)
        for literal in (i, -i):
            graph.add_edge(f"pick{i}", literal, owner=owner)
            graph.add_edge(literal, f"join{i}", owner=other)
        graph.add_edge(f"join{i}", f"pick{i + 1}", owner=owner)
    for j, _ in enumerate(formula.clauses):
        graph.add_edge(f"pick{len(formula.prefix) + 1}", f"clause{j}", owner=RED)
    return graph


def first_try(formula):
    graph = diamonds(formula)
    for j, clause in enumerate(formula.clauses):
        for literal in clause:
            graph.add_edge(f"clause{j}", literal, owner=BLUE)
    return coloured(graph, "pick1")


report = rd.check(first_try, parity="odd", cases=300)
print(report)


found = report.counterexamples[0]
print(found.instance, found.line)
rd.draw(found, "slip.svg")


def to_coloured(formula):
    graph = diamonds(formula)
    for j, clause in enumerate(formula.clauses):
        for literal in clause:
            if ("e", abs(literal)) in formula.prefix:
                graph.add_edge(f"clause{j}", literal, owner=BLUE)
            else:
                graph.add_edge(f"clause{j}", f"pad{literal}", owner=BLUE)
                graph.add_edge(f"pad{literal}", -literal, owner=RED)
    return coloured(graph, "pick1")


def test_the_reduction():
    claims = ["bipartite", "size<=13n+2m+l+1"]
    report = rd.check(to_coloured, parity="odd", require=claims, corpus="regressions", cases=500)
    report.assert_agreed()
