import json
import pickle

import networkx as nx
import pytest
import reductio as rd

FEW = {"source": "node-kayles", "require": "assumptions", "cases": 8, "max_vertices": 3}


def kayles(graph):
    rules = rd.Rules(facts=list(graph))
    for v, piece in graph.nodes(data="piece"):
        by = {"L": "first", "R": "second", None: "either"}[piece]
        rules.move(v, by=by, needs=[v], removes=[v, *graph[v]])
    return rules


def clobber_rows(graph):
    """A stone takes the one to its right, which must have the other colour."""
    rules = rd.Rules(facts=[(piece, cell) for cell, piece in graph.nodes(data="piece") if piece])
    for x, y in graph:
        for by, own, other in [("first", "B", "W"), ("second", "W", "B")] * ((x + 1, y) in graph):
            both = [(own, (x, y)), (other, (x + 1, y))]
            rules.move((x, y), by=by, needs=both, removes=both, adds=[(own, (x + 1, y))])
    return rules


def gadget(body, game):
    return rd.Gadget(f'role = "x"\ngame = "my own"\nports = ["p"]\n{body}', game=game)


NOTHING = gadget('edges = ["p", "a", "b"]\npieces = { L = "a", R = "b" }\nacts-as = ["p"]', kayles)


def cells(row, model="1W"):
    body = f'lattice = "square"\ncells = ["{row}"]\npieces = {{ B = "" }}'
    return gadget(f'{body}\nacts-as = {{ cells = ["{model}"] }}', clobber_rows)


def test_rules_are_refuted_by_a_host_that_can_be_solved():
    def spare(count):
        rules = rd.Rules(range(count))
        for number in range(count):
            rules.move(number, needs=[number], removes=[number])
        return rules

    proof = rd.prove(spare(2), acts_as=spare(1), shared=[])
    assert proof.verdict == "refuted" and proof.certificate is None
    assert rd.solve(proof.witness).winner != rd.solve(proof.model_witness).winner
    assert sorted(proof.line) == ["0", "1"]
    proof = pickle.loads(pickle.dumps(rd.prove(spare(3), acts_as=spare(1), shared=[])))
    rd.verify_proof(proof.certificate)
    damaged = json.loads(proof.certificate)
    damaged["simulation"]["gadget"]["moves"].pop()
    with pytest.raises(rd.Error, match="rejected"):
        rd.verify_proof(json.dumps(damaged))
    with pytest.raises(TypeError, match="shared"):
        rd.prove(spare(1), acts_as=spare(1))


def test_moves_of_any_names_are_matched_with_those_of_a_vertex():
    edges = ["Aa", "Bb", "Cc", "ac", "bc"]
    graph, tokens = nx.Graph(map(tuple, edges)), rd.Puzzle(facts=["a", "b", "C"])
    for u, v in graph.to_directed().edges:
        tokens.move((u, v), needs=[u], forbids=list(set(graph[v]) - {u}), removes=[u], adds=[v])
    shared = {(arc, arc.upper()): f"{arc} in" for arc in "abc"}
    shared |= {(arc.upper(), arc): f"{arc} out" for arc in "abc"}
    for kind, verdict in ("and", "proved"), ("or", "refuted"):
        model = rd.ncl_vertex(kind, inward="c")
        assert rd.prove(tokens, acts_as=model, shared=shared).verdict == verdict
    with pytest.raises(rd.Error, match="must point in"):
        rd.ncl_vertex("and", inward="a")


def test_the_games_own_exception_is_raised_with_the_board():
    def fussy(graph):
        assert len(graph) < 6
        return kayles(graph)

    for call in rd.prove, rd.repair, rd.mutate:
        with pytest.raises(AssertionError) as raised:
            call(NOTHING, game=fussy)
        assert "return None" in raised.value.__notes__[0]
    with pytest.raises(rd.Error, match="game="):
        rd.prove(rd.Gadget(NOTHING.to_toml()))


def test_a_gadget_of_cells_is_repaired_and_found():
    assert rd.repair(cells("1W#BW"), max_edits=1).gadget.game is clobber_rows
    found = rd.find(cells("1W#BW"), lattice="square", window=(2, 1))
    assert '"1W"' in found.gadget.to_toml()
    with pytest.raises(rd.Error, match="no host can join"):
        walls = 'lattice = "square"\ncells = ["...", ".1.", "..."]\nacts-as = []'
        rd.prove(gadget(walls, clobber_rows))


def broken(change):
    def reduction(board):
        rd.stamp(board.graph, NOTHING, "x", {"p": 0})
        return change(board.graph) or kayles(board.graph)

    found = rd.check(reduction, **FEW).counterexamples
    return " ".join(repr(each) for each in found if each.property == "assumptions")


def test_each_assumption_is_tested_on_the_users_boards():
    def with_other_rules(graph):
        rules = kayles(graph)
        rules.move("extra", needs=["x.a"], removes=["x.a"])
        return rules

    assert not broken(lambda graph: None)
    assert "elsewhere than at its ports" in broken(
        lambda graph: graph.add_edge(0, "new") or graph.add_edge("new", "x.a")
    )
    assert "other pieces" in broken(lambda graph: graph.add_node(0, piece="L"))
    assert "not those that the game gives" in broken(with_other_rules)


def test_rules_that_reach_further_than_in_any_sample_host_break_the_assumption():
    def with_bomb(graph):
        rules = rd.Rules()
        for v, piece in graph.nodes(data="piece"):
            by = {"L": "first", "R": "second"}.get(piece, "either")
            rules.move(v, by=by, forbids=[v], adds=list(graph) if piece == "*" else [v, *graph[v]])
        return rules

    def reduction(board):
        rd.stamp(board.graph, NOTHING, "x", {"p": 0}, game=with_bomb)
        board.graph.add_node("bomb", piece="*")
        return with_bomb(board.graph)

    rd.prove(NOTHING, game=with_bomb).assert_proved()
    assert "in a way that none did" in repr(rd.check(reduction, **FEW))


def test_a_gadget_of_cells_is_laid_on_a_grid():
    def reduction(gap):
        def lay(board):
            graph = nx.Graph()
            graph.add_node((9, 5), piece="B")
            graph.add_node((11, 5 + gap))
            rd.stamp(graph, cells("1W#B"), "x", at=(10, 5))
            assert graph.nodes[11, 5]["piece"] == "W" and graph.has_edge((9, 5), (10, 5))
            return clobber_rows(graph)

        report = rd.check(lay, **FEW)
        return [repr(each) for each in report.counterexamples if each.property == "assumptions"]

    assert not reduction(2)
    assert "touches an inner cell" in reduction(1)[0]
