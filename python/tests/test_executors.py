import functools
import multiprocessing
import os
import re
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
import reductio as rd
from geography import to_geography
from samples import Geography, Kayles, fails_on_long_clauses, without_pad

RUN = {"cases": 330, "max_vars": 5, "seed": 3, "name": "mine"}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")


def without_timings(report):
    return re.sub(r'"seconds": .*', "", report.to_json())


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


def to_class(formula):
    return Geography(without_pad(formula))


def to_col(board):
    return rd.Board("col", board.graph)


@pytest.mark.parametrize(
    ("reduction", "flags"),
    [
        (to_geography, RUN),
        (without_pad, RUN),
        (to_class, {"cases": 40, "max_vars": 4}),
        (to_col, {"cases": 40, "source": Kayles, "max_vars": 4}),
        ("node-kayles", {"cases": 40, "then": to_col}),
    ],
)
def test_a_process_pool_gives_the_unsplit_report(pool, reduction, flags):
    split, whole = (
        rd.check(reduction, executor=pool, shards=3, **flags),
        rd.check(reduction, **flags),
    )
    assert without_timings(split) == without_timings(whole)
    assert [each.line for each in split.counterexamples] == [
        each.line for each in whole.counterexamples
    ]


def test_shards_can_be_merged_by_hand():
    shards = [rd.check(without_pad, shard=f"{k}/2", **RUN) for k in (1, 2)]
    assert without_timings(rd.Report.merge(shards)) == without_timings(rd.check(without_pad, **RUN))


def test_an_exception_comes_back_from_another_process(pool):
    with pytest.raises(KeyError) as raised:
        rd.check(fails_on_long_clauses, executor=pool, shards=2, **RUN)
    assert [len(clause) for clause in raised.value.instance.clauses] == [3]
    assert "in fails_on_long_clauses" in str(raised.value.__cause__)


@posix_only
def test_ctrl_c_keeps_the_finished_shards():
    started, may_go_on = [], threading.Event()

    class Stalling(ThreadPoolExecutor):
        def submit(self, function, job):
            def run():
                started.append(job)
                if len(started) == 3:
                    may_go_on.wait(0.5)
                    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
                    may_go_on.wait(0.5)
                return function(job)

            return super().submit(run)

    with Stalling(1) as threads:
        report = rd.check(to_geography, executor=threads, shards=6, cases=60, max_vars=4)
        may_go_on.set()
    assert (report.verdict, report.partial, sum(report.cases)) == ("inconclusive", True, 20)
    assert len(started) == 3


def dying_once(mark, formula):
    """The first worker to meet a formula of three variables is killed."""
    if len(formula.prefix) >= 3:
        try:
            os.mkdir(mark)
        except FileExistsError:
            pass
        else:
            os.kill(os.getpid(), signal.SIGKILL)
    return without_pad(formula)


@posix_only
def test_a_dask_cluster_gives_the_unsplit_report_though_a_worker_is_killed(tmp_path):
    distributed = pytest.importorskip("distributed")
    reduction = functools.partial(dying_once, tmp_path / "killed")
    settings = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        before = set(client.run(os.getpid).values())
        with pytest.raises(TypeError, match=r"pass client.get_executor\(\)"):
            rd.check(reduction, executor=client)
        report = rd.check(reduction, executor=client.get_executor(), shards=6, **RUN)
        assert len(before - set(client.run(os.getpid).values())) == 1
    assert without_timings(report) == without_timings(rd.check(reduction, **RUN))
