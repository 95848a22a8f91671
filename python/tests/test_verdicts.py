"""Wrong reductions that a careless run would agree with."""

import itertools
import warnings

import networkx as nx
import pytest
import reductio as rd
from geography import to_geography
from samples import kayles_rules


def shipped(formula):
    return rd.reduce("directed-geography", formula)


def test_a_case_that_turns_out_hard_is_unknown():
    cells = itertools.product(range(13), repeat=2)
    queens = nx.Graph(
        (a, b)
        for a, b in itertools.combinations(cells, 2)
        if a[0] == b[0] or a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])
    )

    def hard_when_wrong(formula):
        is_hit = len(formula.prefix) >= 4 and len(formula.clauses) == 11
        return rd.Board("node-kayles", queens) if is_hit else shipped(formula)

    report = rd.check(hard_when_wrong, cases=500, max_nodes=20_000)
    assert report.verdict == "inconclusive" and report.cases.unknown > 0
    assert "node limit" in " ".join(report.reasons)


def test_one_outcome_alone_shows_nothing():
    def always_first(formula):
        return rd.Board("node-kayles", vertices=["a"])

    report = rd.check(always_first, prefix="existential", width=5, cases=60)
    assert (report.verdict, report.cases.false) == ("inconclusive", 0)
    with pytest.raises(AssertionError, match="false"):
        report.assert_agreed()


def test_boards_that_do_not_grow_show_nothing():
    def decides(formula):
        return rd.Rules(stuck="first" if rd.evaluate(formula) else "second")

    report = rd.check(decides, cases=500)
    assert report.verdict == "inconclusive" and "grow" in " ".join(report.reasons)


def test_a_source_gives_colours_unless_a_claim_rules_them_out():
    def forgets_colours(board):
        return rd.Board("snort", board.graph)

    flags = {"source": "snort", "cases": 100, "max_vertices": 5}
    [found] = rd.check(forgets_colours, **flags).counterexamples
    assert "colours" in found.instance.fields
    rd.check(forgets_colours, source_require="uncoloured", **flags).assert_agreed()


def test_a_fast_game_is_tried_past_twelve_variables():
    def wrapped(literal):
        return (1 if literal > 0 else -1) * ((abs(literal) - 1) % 12 + 1)

    def thirteenth_variable(formula):
        clauses = [map(wrapped, clause) for clause in formula.clauses]
        board = shipped(rd.Formula(prefix=formula.prefix, clauses=clauses))
        return rd.Board(board.game, board.graph, start=board.start)

    found = rd.check(thirteenth_variable, cases=700).counterexamples
    assert found and all(len(each.instance.prefix) > 12 for each in found)


def test_the_corpus_does_not_depend_on_a_functions_name(tmp_path):
    def before(formula):
        return shipped(rd.Formula(prefix=formula.prefix, clauses=formula.clauses[:40]))

    def after(formula):
        return before(formula)

    long = rd.Formula(prefix=[("e", 1)], clauses=[[1]] * 40 + [[-1]])
    assert rd.check(before, formula=long, corpus=tmp_path).verdict == "refuted"
    assert rd.check(after, corpus=tmp_path, cases=20).verdict == "refuted"


def test_a_changed_function_is_neither_resumed_nor_merged():
    def keeping(count):
        return lambda f: to_geography(rd.Formula(prefix=f.prefix, clauses=f.clauses[:count]))

    whole, broken, flags = keeping(None), keeping(1), {"cases": 40, "max_vars": 4}
    report = rd.check(whole, **flags)
    assert rd.check(whole, resume=report, **flags).verdict == "agreed"
    with pytest.raises(rd.Error, match="changed"):
        rd.check(broken, resume=report, **flags)
    shards = [rd.check(whole, shard="1/2", **flags), rd.check(broken, shard="2/2", **flags)]
    with pytest.raises(rd.Error, match="changed"):
        rd.Report.merge(shards)


def test_an_agreement_passes_on_its_warnings_and_no_others():
    def with_typo(board):
        rules = kayles_rules(board.graph)
        rules.move("never", needs=["fre"], removes=["fre"])
        return rules

    with warnings.catch_warnings(action="error"):
        report = rd.check(lambda board: board, source="node-kayles", cases=400, max_vertices=5)
        report.assert_agreed()
    assert "5 vertices" in report.extent
    with pytest.warns(UserWarning, match="with_typo: .*`fre`") as caught:
        rd.check(with_typo, source="node-kayles", cases=60, max_vertices=5).assert_agreed()
    assert caught[0].filename == __file__
