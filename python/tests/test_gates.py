"""The claim `gates`, from Python."""

import networkx as nx
import pytest
import reductio as rd


def stones(circuit, spare=0, leak=False):
    """A stone moves along each wire, and the goal is a run that outlasts the spare moves."""
    size = 4 * len(circuit.gates)
    moves, gates, wires = [], {}, {}
    for name, kind, inputs, outputs in circuit.gates:
        own = [((name, wire), "first", [wire], [(wire, "held")]) for wire in inputs]
        wires |= {wire: (name, wire) for wire in inputs}
        held = [(wire, "held") for wire in inputs]
        ways = {
            "or": [([each], outputs) for each in held],
            "choice": [(held, outputs if leak else [each]) for each in outputs],
            "goal": [(held, [0])],
        }.get(kind, [(held, outputs)])
        own += [((name, i), "first", [name, *way[0]], way[1]) for i, way in enumerate(ways)]
        if kind == "variable":
            own.append(((name, "spoil"), "second", [name], []))
        if kind == "goal":
            own += [(("run", i), "first", [i], [i + 1]) for i in range(2 * size)]
        moves += own
        gates[name] = [move[0] for move in own]
    moves += [(("spare", i), "second", [("spare", i)], []) for i in range(size + spare)]
    facts = [*gates, *(("spare", i) for i in range(size + spare))]
    graph = nx.empty_graph(move[0] for move in moves)
    rules = rd.Rules(facts, graph=graph, legend={"gates": gates, "wires": wires})
    for vertex, by, needs, adds in moves:
        rules.move(vertex, by=by, vertex=vertex, needs=needs, removes=needs, adds=adds)
    return rules


def check(flags=None, **damage):
    def reduction(circuit):
        return stones(circuit, **damage)

    flags = {"cases": 12, "max_vars": 2, "max_nodes": 3000, **(flags or {})}
    return rd.check(reduction, source="circuit", require="gates", **flags)


def test_a_report_has_the_tables_and_the_cases_that_were_proved(tmp_path):
    report = check({"latex": tmp_path / "tables.tex", "search": "plain"})
    assert report.verdict == "agreed" and 0 < report.proved == 12 - sum(report.cases)
    (tables,) = report.tables.values()
    assert [row["row"] for row in tables["choice"] if row["most"] is None] == [
        "0 → 10",
        "0 → 01",
        "0 → 11",
        "1 → 11",
    ]
    assert (tmp_path / "tables.tex").read_text() == rd.Report(report.to_json()).to_latex()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [({"leak": True}, "dishonest row 1 → 11"), ({"spare": 50}, "too many for a true circuit")],
)
def test_a_fault_is_named(damage, cause):
    (found,) = [each for each in check(**damage).counterexamples if each.property == "gates"]
    assert cause in found.message and len(found.instance.gates) <= 4
    assert (("choice1", 0) in found.line) == ("leak" in damage)
