"""However a check ends, its finds are kept, and its JUnit file tells of this run."""

import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys
import time
import unittest
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import networkx as nx
import pytest
import reductio as rd
from geography import to_geography

FEW = {"cases": 40, "max_vars": 4}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")


@pytest.fixture
def junit(tmp_path):
    """A green report from an earlier run."""
    path = tmp_path / "report.xml"
    rd.check("directed-geography", junit=path, **FEW)
    assert "<error" not in path.read_text() and "<failure" not in path.read_text()
    return path


@pytest.mark.parametrize(
    ("reduction", "flags", "kind"),
    [
        (lambda formula: 1 / 0, {}, ZeroDivisionError),
        (lambda formula: sys.exit(0), {}, SystemExit),
        (lambda formula: pytest.skip("later"), {}, pytest.skip.Exception),
        (to_geography, {"case": 3}, TypeError),
        (to_geography, {"require": "flat"}, rd.Error),
        (to_geography, {"executor": 2}, TypeError),
    ],
)
def test_no_older_junit_file_is_left_standing(junit, reduction, flags, kind):
    with pytest.raises(kind):
        rd.check(reduction, junit=junit, **flags)
    assert "<error" in junit.read_text()


def wrong_then(leave, board):
    if len(board.graph) > 5:
        leave("too large for now")
    return rd.Board(board.game, board.graph, start=board.start, misere=True)


def skipping(board):
    return wrong_then(pytest.skip, board)


@pytest.mark.parametrize("leave", [pytest.skip, pytest.xfail, unittest.TestCase().skipTest])
def test_a_counterexample_outweighs_a_skip(leave, junit):
    try:
        report = rd.check(
            lambda board: wrong_then(leave, board), source="directed-vertex-geography", junit=junit
        )
    except (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest):
        pytest.fail("the counterexample was lost")
    assert report.verdict == "refuted" and "<failure" in junit.read_text()


def test_pytest_fail_is_shrunk_and_carries_the_finds(junit):
    with pytest.raises(pytest.fail.Exception) as raised:
        rd.check(
            lambda board: wrong_then(pytest.fail, board),
            source="directed-vertex-geography",
            junit=junit,
        )
    error = raised.value
    assert (len(error.instance.graph), error.instance.graph.size()) == (6, 0)
    assert error.report.verdict == "refuted" and "Found before that" in error.__notes__[-1]
    assert "<failure" in junit.read_text()


def test_no_output_replaces_an_input_or_a_file_of_another_kind(tmp_path):
    board = rd.Board("node-kayles", nx.path_graph(3))
    files = {"b.json": board.to_json(), "g.dot": "graph { a -- b }", "notes.svg": "my notes"}
    for name, text in files.items():
        path = tmp_path / name
        path.write_text(text)
        for output in ("junit", "report"):
            with pytest.raises(rd.Error, match="may not replace"):
                rd.check("poset", board=[tmp_path / "b.json"], **{output: path})
        with pytest.raises(rd.Error, match="may not replace"):
            rd.draw(board, path, to="dot")
        assert path.read_text() == text
    for _ in range(2):
        rd.draw(board, tmp_path / "picture.svg")


def test_a_report_may_replace_the_one_that_it_resumes(tmp_path):
    path, calls = tmp_path / "part.json", []

    def interrupted(formula):
        calls.append(formula)
        if len(calls) == 25:
            raise KeyboardInterrupt
        return to_geography(formula)

    rd.check(interrupted, report=path, **FEW)
    assert rd.Report(path.read_text()).partial
    rd.check(interrupted, resume=path, report=path, **FEW)
    assert sum(rd.Report(path.read_text()).cases) == FEW["cases"]


ENDLESS = """
import itertools, os, pathlib, sys
from concurrent.futures import ProcessPoolExecutor
import reductio as rd

calls = itertools.count()

def always_first(formula):
    # A shard builds a sample of 200 boards before its first case.
    if next(calls) == 250:
        pathlib.Path(f"busy-{os.getpid()}").touch()
    return rd.Board("node-kayles", vertices=["a"])

if __name__ == "__main__":
    flags = {"time": "1h", "max_vars": 4, "junit": "report.xml", "report": "report.json"}
    if sys.argv[1] == "pool":
        # One worker is idle, so that Ctrl-C breaks the pool.
        with ProcessPoolExecutor(3) as pool:
            rd.check(always_first, executor=pool, shards=2, **flags)
    else:
        rd.check(always_first, **flags)
    print("returned")
"""


@posix_only
@pytest.mark.parametrize(
    ("where", "name", "is_for_group"),
    [
        ("here", "SIGTERM", False),
        ("here", "SIGHUP", False),
        ("pool", "SIGINT", False),
        ("pool", "SIGINT", True),
        ("pool", "SIGTERM", True),
    ],
)
def test_a_signal_keeps_what_was_found(tmp_path, junit, where, name, is_for_group):
    def with_default_signals():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    (tmp_path / "endless.py").write_text(ENDLESS)
    number, pipes = getattr(signal, name), {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    run = subprocess.Popen(
        [sys.executable, "endless.py", where],
        cwd=tmp_path,
        text=True,
        start_new_session=True,
        preexec_fn=with_default_signals,  # noqa: PLW1509
        **pipes,
    )
    try:
        while not list(tmp_path.glob("busy-*")) and run.poll() is None:
            time.sleep(0.02)
        assert "has not finished" in junit.read_text()
        (os.killpg if is_for_group else os.kill)(run.pid, number)
        output, errors = run.communicate()
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(run.pid, signal.SIGKILL)
    report = rd.Report((tmp_path / "report.json").read_text())
    assert (report.verdict, report.partial) == ("refuted", True) and sum(report.cases) > 0
    assert "<failure" in junit.read_text()
    if name == "SIGINT":
        assert output == "returned\n", errors
    else:
        assert run.returncode == -number and "always_first: refuted" in errors


@posix_only
def test_a_users_own_handler_is_left_alone():
    def handler(number, frame):
        pass

    def noting(formula):
        seen.add(signal.getsignal(signal.SIGTERM))
        return to_geography(formula)

    seen, earlier = set(), signal.signal(signal.SIGTERM, handler)
    try:
        rd.check(noting, **FEW)
    finally:
        signal.signal(signal.SIGTERM, earlier)
    rd.check(to_geography, **FEW)
    assert seen == {handler} and signal.getsignal(signal.SIGTERM) is earlier


class TwoParts(Exception):
    def __init__(self, one, other):
        super().__init__(f"{one} and {other}")


def unpicklably(formula):
    if len(formula.prefix) > 1:
        raise TwoParts("this", "that")
    return to_geography(formula)


def test_a_pool_outlives_what_cannot_be_pickled(monkeypatch):
    def in_notebook(formula):
        return to_geography(formula)

    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        flags = {"executor": pool, "shards": 2}
        with pytest.raises(rd.Error, match="TwoParts: this and that") as raised:
            rd.check(unpicklably, **flags, **FEW)
        assert len(raised.value.instance.prefix) == 2
        assert "in unpicklably" in str(raised.value.__cause__)
        with pytest.raises(rd.Error, match="cannot be sent.*top level of a module"):
            rd.check(in_notebook, **flags)
        in_notebook.__module__, in_notebook.__qualname__ = "__main__", "in_notebook"
        monkeypatch.setattr(sys.modules["__main__"], "in_notebook", in_notebook, raising=False)
        with pytest.raises(rd.Error, match="cannot load.*not in a notebook"):
            rd.check(in_notebook, **flags)
        try:
            assert rd.check(skipping, source="directed-vertex-geography", **flags).counterexamples
        except unittest.SkipTest:
            pytest.fail("the counterexample was lost")


def test_an_exception_in_one_shard_stops_the_others():
    calls = []

    def failing_once(formula):
        calls.append(formula)
        if formula == calls[0]:
            raise KeyError("here")
        return to_geography(formula)

    with ThreadPoolExecutor(2) as threads, pytest.raises(KeyError) as raised:
        rd.check(failing_once, executor=threads, shards=2, cases=10**9, min_vars=8, max_vars=8)
    assert raised.value.instance == calls[0] and raised.value.report.partial
