import contextlib
import json
import re
import signal
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path

import networkx as nx
import pytest
import reductio as rd
import tron
from geography import to_geography
from reductio._check import Flags
from samples import Geography, Heap, fails_on_long_clauses, without_pad

FEW = {"cases": 60, "max_vars": 5}


def without_timings(report):
    return re.sub(r'"seconds": .*', "", report.to_json())


def test_a_right_reduction_agrees_with_its_legend_and_claims():
    report = rd.check(to_geography, require=["deviation", "simple"], **FEW)
    report.assert_agreed()
    assert sum(report.cases) == 60 and min(report.cases.true, report.cases.false) > 0
    tested = json.loads(report.to_json())["results"][0]["coverage"]["properties"]
    assert tested["strategy"] == tested["deviation"] == 60
    assert str(report).startswith("to_geography: agreed")


def test_a_wrong_reduction_is_refuted_in_its_own_terms():
    report = rd.check(without_pad, **FEW)
    [found] = report.counterexamples
    assert (report.verdict, found.property, found.minimal) == ("refuted", "winner", True)
    assert len(found.instance.prefix) == 2 and len(found.instance.clauses) == 1
    assert rd.evaluate(found.instance) == (found.expected == "first")
    assert rd.solve(found.board).winner == found.actual != found.expected
    assert nx.is_path(found.board.graph, ["pick1", *found.line]) and found.line[0] in (1, -1)
    with pytest.raises(AssertionError) as failure:
        report.assert_agreed()
    assert f"instance    {found.instance}\n" in str(failure.value)
    stored = rd.Report(report.to_json()).counterexamples[0]
    assert (stored.instance, stored.line) == (found.instance, list(map(str, found.line)))


def test_tron_takes_forty_lines_and_agrees():
    assert len(Path(tron.__file__).read_text().splitlines()) <= 40
    rd.check(tron.to_tron, parity="even", cases=100, max_vars=6).assert_agreed()


def test_a_class_is_checked_with_its_legend():
    rd.check(
        lambda formula: Geography(to_geography(formula)), require="strategy", **FEW
    ).assert_agreed()
    [found] = rd.check(lambda formula: Geography(without_pad(formula)), **FEW).counterexamples
    assert nx.is_path(found.board.graph, ["pick1", *found.line])


def test_a_dict_is_a_board():
    def by_evaluating(formula):
        # Lone vertices are taken in turn, so the first player wins an odd number.
        size = 2 * sum(map(len, formula.clauses)) + rd.evaluate(formula)
        return {"game": "node-kayles", "vertices": list(range(size)), "edges": []}

    assert rd.check(by_evaluating, **FEW).verdict == "agreed"
    assert rd.check(by_evaluating, true_means="second", **FEW).verdict == "refuted"
    assert rd.check(by_evaluating, outcomes={False: "tie"}, **FEW).verdict == "refuted"


def test_every_flag_of_check_is_a_keyword():
    run = [sys.executable, "-m", "reductio", "check", "--help"]
    text = subprocess.run(run, capture_output=True, text=True, check=True).stdout
    flags = re.findall(r"^ +(?:-\w, )?--([\w-]+)", text, re.MULTILINE)
    flags += re.findall(r"\[alias(?:es)?:\s+--([\w-]+)", text)
    assert {flag.replace("-", "_") for flag in flags} - {"help"} == set(Flags.__annotations__)


def test_keywords_narrow_the_formulas():
    seen = []
    shape = {
        "min_vars": 5,
        "max_vars": 7,
        "width": (2, 3),
        "parity": "odd",
        "prefix": "alternating-from-forall",
    }
    rd.check(
        lambda formula: seen.append(formula) or Heap(int(rd.evaluate(formula))), cases=30, **shape
    )
    assert {len(formula.prefix) for formula in seen} <= {5, 7}
    assert {len(clause) for formula in seen for clause in formula.clauses} == {2, 3}
    assert {formula.prefix[0] for formula in seen} == {("a", 1)}


def test_files_are_written_and_the_corpus_is_replayed(tmp_path, capsys):
    places = {"corpus": tmp_path / "corpus", "name": "mine"}
    rd.check(without_pad, junit=tmp_path / "a.xml", pictures=tmp_path / "pictures", **places, **FEW)
    assert "<failure" in (tmp_path / "a.xml").read_text()
    assert (tmp_path / "pictures/mine-winner.svg").exists()
    assert rd.check(without_pad, replay=True, **places).verdict == "refuted"
    assert rd.check(to_geography, replay=True, json=True, **places).verdict == "agreed"
    assert json.loads(capsys.readouterr().out)["results"][0]["corpus"]["true"] == 1


def test_a_shipped_source_hands_over_a_board():
    def doubled(board):
        return rd.Board("node-kayles", nx.disjoint_union(board.graph, board.graph))

    [found] = rd.check(doubled, source="node-kayles", **FEW).counterexamples
    assert isinstance(found.instance.graph, nx.Graph) and len(found.instance.graph) == 1
    for game in (
        "poset",
        "maker-breaker",
        "directed-tron",
        "undirected-edge-geography",
        "slime-trail",
        "snort",
    ):
        rd.check(lambda board: board, source=game, **FEW).assert_agreed()
    rd.check(
        lambda cnf: rd.reduce("col", cnf), source="pos-cnf", true_means="second", **FEW
    ).assert_agreed()
    rd.check(
        lambda cnf: Heap(3 * sum(map(len, cnf.clauses)) + rd.evaluate(cnf)), source="pos-cnf", **FEW
    ).assert_agreed()


def test_a_chain_names_the_stage_that_broke():
    def one_more(board):
        return rd.Board("node-kayles", nx.disjoint_union(board.graph, nx.empty_graph(1)))

    rd.check(to_geography, then="pseudoarc", cases=30, max_vars=2).assert_agreed()
    report = rd.check("node-kayles", then=[lambda board: board, one_more], cases=20, max_vars=2)
    [found] = report.counterexamples
    assert found.stage == 3 and isinstance(found.instance, rd.Formula)
    assert len(found.board.graph) == len(found.stage_input.graph) + 1 == 2
    assert (
        rd.check(without_pad, then="pseudoarc", cases=30, max_vars=2).counterexamples[0].stage == 1
    )


@pytest.mark.parametrize("wrap", [lambda board: board, Geography])
def test_functions_run_on_the_calling_thread_and_jobs_change_nothing(wrap):
    threads = set()

    def noting(formula):
        threads.add(threading.get_ident())
        return wrap(without_pad(formula))

    one, many = (without_timings(rd.check(noting, jobs=jobs, **FEW)) for jobs in (1, 8))
    assert one == many and threads == {threading.get_ident()}


def test_an_exception_comes_back_with_its_traceback_and_the_shrunk_instance():
    with pytest.raises(KeyError) as raised:
        rd.check(fails_on_long_clauses, min_vars=1, cases=400, max_vars=6)
    error = raised.value
    assert [len(clause) for clause in error.instance.clauses] == [3] == list(error.args)
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    [own] = [frame for frame in frames if frame.f_code.co_name == "fails_on_long_clauses"]
    assert own.f_locals["formula"] == error.instance
    assert str(error.instance) in error.__notes__[0]


def test_an_exception_in_a_class_comes_back_too():
    class Fragile(Geography):
        def moves(self, position):
            assert position[0] != "pick3", "too far"
            return super().moves(position)

    with pytest.raises(AssertionError, match="too far") as raised:
        rd.check(lambda formula: Fragile(to_geography(formula)), **FEW)
    assert len(raised.value.instance.prefix) == 2


@pytest.mark.parametrize(
    ("reduction", "flags", "kind", "words"),
    [
        (lambda formula: None, {}, TypeError, "`return` missing"),
        (lambda formula: {"game": "chess"}, {}, rd.Error, "unknown game `chess`"),
        (lambda formula: sys.exit(3), {}, SystemExit, "3"),
        (lambda: None, {}, TypeError, "positional argument"),
        (3, {}, TypeError, "a function or"),
        ("geography", {}, rd.Error, "directed-geography"),
        (to_geography, {"case": 3}, TypeError, "unknown keyword 'case'"),
        (to_geography, {"cases": -3}, rd.Error, "cases"),
        (to_geography, {"require": "flat"}, rd.Error, "flat"),
        (to_geography, {"min_vars": 9, "max_vars": 3}, rd.Error, "above"),
        (to_geography, {"then": "poset"}, rd.Error, "do not fit"),
        (to_geography, {"formula": []}, rd.Error, "no instance"),
        (to_geography, {"source": [3]}, TypeError, "rd.Instances"),
    ],
)
def test_bad_input_is_a_clear_exception(reduction, flags, kind, words):
    with pytest.raises(kind, match=words):
        rd.check(reduction, **flags)


@contextlib.contextmanager
def ctrl_c_after(seconds):
    timer = threading.Timer(seconds, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@pytest.mark.parametrize("wrap", [lambda board: board, Geography])
def test_ctrl_c_inside_the_function_gives_a_partial_report_that_resumes(wrap):
    calls = []

    def slow_once(formula):
        calls.append(formula)
        if len(calls) == 25:
            signal.raise_signal(signal.SIGINT)
            time.sleep(1000)
        return wrap(to_geography(formula))

    report = rd.check(slow_once, **FEW)
    assert report.partial and report.verdict == "inconclusive" and 0 < sum(report.cases) < 60
    resumed = rd.check(slow_once, resume=report, **FEW)
    assert without_timings(resumed) == without_timings(rd.check(slow_once, **FEW))


def test_ctrl_c_stops_a_search_that_would_never_end():
    board = rd.Board("node-kayles", nx.grid_2d_graph(12, 12))
    with ctrl_c_after(0.3):
        assert rd.check(lambda formula: board, search="plain", timeout="1h", **FEW).partial
    for game in (board, Heap(500)):
        with ctrl_c_after(0.3), pytest.raises(KeyboardInterrupt):
            rd.solve(game, search="plain")


def test_ctrl_c_stops_a_mutation():
    path = json.dumps([" ".join(["p", *(f"v{k}" for k in range(100))])])
    long = rd.Gadget(f'role="path"\ngame="node-kayles"\nports=["p"]\nedges={path}\nacts-as={path}')
    for gadget in (long, "diamond"):
        with ctrl_c_after(0.5), pytest.raises(KeyboardInterrupt):
            rd.mutate(gadget, cases=10**9)


def test_a_long_run_shows_progress(capsys):
    rd.check(lambda formula: time.sleep(0.02) or to_geography(formula), progress=True, **FEW)
    assert re.search(r"lambda: +\d+%.*/60", capsys.readouterr().err)
