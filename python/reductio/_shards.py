"""A check in shards, on an executor.

An executor cannot stop a task, and a pool of which one process dies drops every result. So there is
also a temporary folder: a shard that can see it runs while it holds a certain file, and leaves its
report there.
"""

import json
import pickle
import tempfile
import time
import traceback
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from unittest import SkipTest

from . import _native
from ._job import Ending, Job, Show, is_skip
from ._native import Error
from ._signals import Termination

_RUNNING = "running"
_SECONDS_TO_STOP = 10
"""How long stopped shards are waited for. Those on other machines do not hear of the stop."""
_ADVICE = (
    "define the reduction and the source at the top level of a module that the workers can import, "
    "and not in a notebook, a lambda or another function; or use a Dask client's get_executor()"
)


def check_in_shards(job: Job, executor: Executor, count: int, show: Show) -> Ending:
    if not isinstance(executor, Executor):
        raise TypeError(
            f"`executor` is a concurrent.futures.Executor, not a {type(executor).__name__}; "
            "for a Dask client, pass client.get_executor()"
        )
    if count < 1:
        raise Error(f"`shards` is at least 1, not {count}")
    flags = [f"--shard={number}/{count}" for number in range(1, count + 1)]
    # What stands for a shard that never ran. It also refuses bad flags before anything is sent.
    reports = [replace(job.with_flag(flag), is_stopped=True).check().report for flag in flags]
    sent = _pickled(job) if isinstance(executor, ProcessPoolExecutor) else job
    with tempfile.TemporaryDirectory(prefix="reductio-", ignore_cleanup_errors=True) as folder:
        shards = [_Shard(sent, flag, Path(folder, f"{k}.json")) for k, flag in enumerate(flags)]
        futures, error = _run_all(shards, executor, Path(folder, _RUNNING), show)
        for place, (shard, future) in enumerate(zip(shards, futures, strict=False)):
            if (result := shard.result(future)) is not None:
                error = error or result.error
                is_told = result.error is not None and result.error is error
                reports[place] = result.report if is_told else _without_error(result.report)
    return Ending(_native.merge(reports), error)


def _without_error(report: str) -> str:
    """Only one shard's error is raised. The others were stopped before theirs were shrunk."""
    stored = json.loads(report)
    for results in stored["results"]:
        results.pop("error", None)
    return json.dumps(stored)


def _run_all(
    shards: list["_Shard"], executor: Executor, running: Path, show: Show
) -> tuple[list[Future["_Result"]], BaseException | None]:
    """Runs until all are done, one fails, or Ctrl-C."""
    futures: list[Future[_Result]] = []
    error: BaseException | None = None
    running.touch()
    try:
        for shard in shards:
            futures.append(executor.submit(_Shard.run, shard))
        for done, future in enumerate(as_completed(futures), 1):
            failure = future.result().error
            # After a skip, another shard may still find a counterexample.
            if failure is not None and not is_skip(failure):
                error = failure
                break
            show("shards", done, len(shards))
    except KeyboardInterrupt:
        pass
    except BaseException as breakdown:  # noqa: BLE001 (it is raised once the finds are kept)
        error = breakdown
    running.unlink()
    try:
        begun = [pair for pair in zip(shards, futures, strict=False) if not pair[1].cancel()]
        deadline = time.monotonic() + _SECONDS_TO_STOP
        while time.monotonic() < deadline and any(_is_awaited(*pair) for pair in begun):
            time.sleep(0.02)
    except KeyboardInterrupt as second:
        error = second
    return futures, error


def _is_awaited(shard: "_Shard", future: Future["_Result"]) -> bool:
    if not future.done():
        return True
    # A broken pool fails its futures at once, while its workers may still be writing.
    is_broken = not future.cancelled() and isinstance(future.exception(), BrokenExecutor)
    return is_broken and shard.is_at_work()


def _pickled(job: Job) -> bytes:
    """A process pool breaks if a worker cannot unpickle its task, so the shard does that itself."""
    try:
        return pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise Error(f"the check cannot be sent to another process ({error}): {_ADVICE}") from error


@dataclass
class _Shard:
    job: Job | bytes
    flag: str
    file: Path
    """Where it leaves its report, if the folder is on its machine."""

    def run(self) -> "_Result":
        is_near, running = self.file.parent.is_dir(), self.file.with_name(_RUNNING)

        def should_stop(*progress: object) -> bool:
            return is_near and not running.exists()

        job = replace(self._unpickled().with_flag(self.flag), is_stopped=should_stop())
        with Termination() as termination:
            # The folder is only a second way home, and may be gone by the end.
            with suppress(OSError):
                self._draft.touch()
            report, error = job.check(should_stop)
            termination.hold()
            with suppress(OSError):
                self._draft.write_text(report, encoding="utf-8")
                self._draft.replace(self.file)
        return _Result(report, error)

    @property
    def _draft(self) -> Path:
        return self.file.with_suffix(".tmp")

    def is_at_work(self) -> bool:
        return self._draft.exists()

    def result(self, future: Future["_Result"]) -> "_Result | None":
        """What the executor brought back, or else what is in the folder."""
        if future.done() and not future.cancelled() and future.exception() is None:
            return future.result()
        return _Result(self.file.read_text(encoding="utf-8"), None) if self.file.exists() else None

    def _unpickled(self) -> Job:
        try:
            job: Job = pickle.loads(self.job) if isinstance(self.job, bytes) else self.job
        except (AttributeError, ImportError) as error:
            raise Error(f"a worker cannot load the check ({error}): {_ADVICE}") from None
        return job


class WorkerTraceback(Exception):
    """The traceback of an exception in another process, as the cause of its copy."""


@dataclass
class _Result:
    report: str
    error: BaseException | None

    def __reduce__(self) -> tuple[Any, ...]:
        """Many exceptions cannot be pickled, or not unpickled. Their message then stands in."""
        if self.error is None:
            return _Result, (self.report, None)
        kind = SkipTest if is_skip(self.error) else Error
        stand_in = kind(f"{type(self.error).__name__}: {self.error}")
        pickled = b""
        with suppress(Exception):
            pickled = pickle.dumps(self.error)
        told = "\n" + "".join(traceback.format_exception(self.error))
        return _received, (self.report, pickled, stand_in, told)


def _received(report: str, pickled: bytes, error: BaseException, told: str) -> _Result:
    with suppress(Exception):
        error = pickle.loads(pickled)
    error.__cause__ = WorkerTraceback(told)
    return _Result(report, error)
