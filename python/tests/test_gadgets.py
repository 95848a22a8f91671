import json

import networkx as nx
import pytest
import reductio as rd
from planar_geography import CROSSOVER, to_planar_geography
from samples import Kayles, kayles_rules

FEW = {"cases": 60, "max_vars": 4}


def leaves(count, example="p z"):
    edges = json.dumps([f"p {leaf}" for leaf in "abcdef"[:count]])
    return rd.Gadget(
        f'role="leaves"\ngame="node-kayles"\nports=["p"]\nedges={edges}\nacts-as=["{example}"]'
    )


def test_a_gadget_is_proved_or_refuted_with_a_board():
    rd.prove("arc").assert_proved()
    assert "tabular" in rd.prove("arc").to_latex()
    rd.prove(leaves(3)).assert_proved()
    proof = rd.prove(leaves(2))
    assert proof.verdict == "refuted" and proof.witness.game == "node-kayles"
    with pytest.raises(AssertionError, match="refuted"):
        proof.assert_proved()


def test_the_proved_file_is_stamped_and_its_assumptions_are_tested():
    rd.prove(CROSSOVER).assert_proved()
    report = rd.check(to_planar_geography, require=["planar", "assumptions"], cases=330, max_vars=4)
    report.assert_agreed()
    assert json.loads(report.to_json())["results"][0]["coverage"]["gadgets"][CROSSOVER.role] > 0


def test_a_host_that_enters_a_crossover_twice_is_refuted():
    def twice(formula):
        ports = dict(zip(CROSSOVER.ports, "abcd", strict=True))
        copies = [{"role": CROSSOVER, "name": "x", "ports": ports}]
        edges = [("s", "a"), ("c", "t"), ("t", "b"), ("d", "u")]
        return rd.Board("directed-vertex-geography", edges, start="s", copies=copies)

    found = rd.check(twice, require="assumptions", cases=5).counterexamples
    assert "assumptions" in {each.property for each in found}


def pair(edges, game):
    return rd.Gadget(f'role="pair"\ngame="{game}"\nports=["p"]\nedges={json.dumps(edges)}')


def with_copy(gadget):
    def reduction(board):
        copies = [{"role": gadget, "name": "x", "ports": {"p": ("new", 1)}}]
        return rd.Board("node-kayles", board.graph, copies=copies)

    return reduction


def with_stamp(gadget):
    def reduction(board):
        rd.stamp(board.graph, gadget, "x", {"p": ("new", 1)})
        return kayles_rules(board.graph)

    return reduction


@pytest.mark.parametrize(("stamping", "game"), [(with_copy, "node-kayles"), (with_stamp, "rules")])
def test_a_reduction_is_the_judge_of_its_gadget(stamping, game):
    # Two separate edges cancel, so they may be added to any board.
    right, broken = pair(["p a", "b c"], game), pair(["p a", "b c", "c d"], game)
    flags = {"source": "node-kayles" if game != "rules" else Kayles, **FEW}
    rd.check(stamping(right), **flags).assert_agreed()
    assert rd.check(stamping(right), gadget=broken, **flags).verdict == "refuted"
    assert "caught" in " ".join(m.fate for m in rd.mutate(right, stamping(right), **flags).mutants)
    repaired = rd.repair(broken, stamping(broken), **flags)
    assert repaired.verdict == "agreed" and len(repaired.edits) == 1
    rd.check(stamping(repaired.gadget), **flags).assert_agreed()
    assert (
        rd.find(broken, stamping(broken), max_vertices=2, port_edges=2, **flags).verdict == "agreed"
    )


def test_a_contract_is_the_judge_without_a_reduction():
    assert len(rd.mutate("diamond", cases=30).mutants) > 5
    assert rd.repair(leaves(2)).verdict == "proved"
    found = rd.find(leaves(2), max_vertices=1, require="planar")
    assert found.verdict == "proved" and rd.prove(found.gadget).verdict == "proved"


def test_a_gadget_is_found_on_a_lattice():
    found = rd.find("grid-tap", lattice="hex", window=(3, 3))
    assert "cells = [" in found.gadget.to_toml() and rd.prove(found.gadget).verdict == "proved"
    assert rd.find("grid-tap", lattice="hex", window="3x3", max_goals=1).verdict == "refuted"
    with pytest.raises(TypeError, match="both lattice and window"):
        rd.find("grid-tap", lattice="hex")


def test_a_networkx_graph_is_stamped_and_uncrossed():
    graph = nx.Graph([((0, 0), 1)])
    rd.stamp(graph, leaves(2), "x", {"p": (0, 0)})
    assert set(graph[0, 0]) == {1, "x.a", "x.b"}
    with pytest.raises(rd.Error, match="own name"):
        rd.stamp(graph, leaves(2), "x", {"p": 1})
    with pytest.raises(rd.Error, match="port"):
        rd.stamp(graph, leaves(2), "y", {"q": 1})
    crossed = nx.DiGraph([(u, v) for u in range(3) for v in "abc"])
    planar = rd.uncross(crossed, crossed.edges, CROSSOVER)
    assert nx.is_planar(planar) and not nx.is_planar(crossed)
    assert all(nx.has_path(planar, u, v) for u, v in crossed.edges)


def test_a_shipped_gadget_is_replaced():
    wrong = rd.Gadget('role = "arc"\nedges = ["tail a b head"]')
    assert rd.check("pseudoarc", gadget=wrong, cases=100).verdict == "refuted"
    board = rd.Board("directed-edge-geography", [(0, 1)], start=0)
    assert len(rd.reduce("pseudoarc", board, gadget=wrong).graph) == 4
    with pytest.raises(rd.Error, match="no gadget of the role"):
        rd.reduce("poset", rd.Board("node-kayles"), gadget=wrong)
