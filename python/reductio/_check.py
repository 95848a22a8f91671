"""Checking a reduction, here or in shards on an executor."""

import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal, Unpack

from tqdm import tqdm

from . import _native
from ._board import Board
from ._flags import Path, ShapeFlags, as_flags, read, refuse_unknown
from ._formula import Formula
from ._gadget import GadgetLike
from ._job import Job, Reduction, Source, plan
from ._native import Error
from ._report import Report


class CaseFlags(ShapeFlags, total=False):
    """The flags that say what is checked, on which cases."""

    source: Source | None
    misere: bool
    source_require: str | Iterable[str] | None
    min_vars: int | None
    max_vars: int | None
    min_vertices: int | None
    max_vertices: int | None
    width: int | str | tuple[int, int] | None
    max_occurrences: int | None
    formula: Formula | Path | Iterable[Formula | Path] | None
    board: Any
    cases: int | None
    seed: int | None
    jobs: int | None
    gadget: GadgetLike | Iterable[GadgetLike] | None


class Flags(CaseFlags, total=False):
    """Every flag of `reductio check`."""

    all: bool
    require: str | Iterable[str] | None
    then: Reduction | Iterable[Reduction] | None
    then_exec: str | Iterable[str] | None
    exec: str | None
    batch: bool
    game_exec: str | None
    name: str | None
    inline: str | None
    certify: bool
    search: Literal["learning", "memo", "plain"] | None
    time: float | str | None
    shard: str | None
    resume: Report | Path | None
    corpus: Path | None
    replay: bool
    expect_failure: bool
    json: bool
    junit: Path | None
    pictures: Path | None


def check(
    *reductions: Reduction,
    executor: Executor | None = None,
    shards: int = 16,
    progress: bool | None = None,
    **flags: Unpack[Flags],
) -> Report:
    """Runs cases through a reduction, compares each instance's truth with its game's winner, and
    shrinks what fails.

    >>> check("directed-geography", cases=20).verdict
    'agreed'

    A reduction is the name of a shipped one, or a function. That gets a `Formula` or, from another
    source, a `Board`. It returns a `Board`, `Rules`, a `Game` or a board file's `dict`. It is called
    on this thread, while other threads solve. An exception in it is raised from here, for the
    smallest instance that was found to cause one; that is the exception's `instance`.

    Every flag of `reductio check --help` is a keyword, with `_` for `-`, and a list where the flag
    may be repeated. Some take more than the flag does:

    - `source`: also `Graphs`, `Instances`, or an iterable of formulas or of boards.
    - `then`: also functions. `formula`, `board`, `gadget` and `resume`: also the objects.
    - `width`: also a pair. `outcomes`: also a `dict`, such as `{False: "tie"}`.

    With an `executor`, the run is split into `shards`, each with one worker unless `jobs` says
    otherwise, and their reports are merged. `progress` shows a bar; by default, in a terminal or a
    notebook. Ctrl-C returns the partial report, and a second one raises `KeyboardInterrupt`.

    The executor must be able to pickle your functions, and each worker needs this package. There
    are 16 shards by default, `time` is for each, and `corpus` is a folder as the workers see it.
    For Dask, pass `client.get_executor()`.
    """
    refuse_unknown(flags, Flags.__annotations__)
    keywords: dict[str, Any] = dict(flags)
    outputs = as_flags({key: keywords.pop(key, None) for key in ("junit", "pictures")})
    is_printed, resume = keywords.pop("json", False), keywords.pop("resume", None)
    if executor is not None:
        if resume is not None or keywords.get("shard") is not None:
            raise TypeError("executor= runs every shard afresh, so it takes no shard= or resume=")
        keywords["jobs"] = keywords.get("jobs") or 1
    job = plan(reductions, keywords)
    if resume is not None:
        job.resume = resume.to_json() if isinstance(resume, Report) else read(resume)
    with progress_bar(progress) as show:
        text = job.check(show) if executor is None else _in_shards(job, executor, shards, show)
    report = Report(text, job)
    if is_printed:
        print(report.to_json(), end="")
    try:
        _native.write_report(report.to_json(), outputs)
    except Error as error:
        error.add_note(f"The report was:\n{report}")
        raise
    return report


def reduce(
    reduction: str,
    instance: Formula | Board | str,
    *,
    gadget: GadgetLike | Iterable[GadgetLike] | None = None,
) -> Board:
    """The board that a shipped reduction builds from a formula, the text of one, or a board.

    >>> reduce("poset", reduce("node-kayles", "exists x (x)")).game
    'poset'
    """
    from_text = Formula(instance) if isinstance(instance, str) else instance
    job = plan([], {"formula": [from_text], "gadget": gadget})
    board = job.decoder.instance(_native.reduce(reduction, job.instances[0][1], job.gadgets))
    assert isinstance(board, Board)
    return board


Show = Callable[[str, int, int | None], None]


@contextmanager
def progress_bar(is_wanted: bool | None) -> Iterator[Show]:
    """Gives a function of what is counted, how many are done, and their number if that is known."""
    if is_wanted is None:
        is_wanted = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not is_wanted:
        yield lambda label, done, total: None
        return
    with tqdm(leave=False, delay=0.5, unit="", miniters=0) as bar:

        def show(label: str, done: int, total: int | None) -> None:
            bar.set_description_str(label, refresh=False)
            bar.total = total
            bar.update(done - bar.n)

        yield show


def _in_shards(job: Job, executor: Executor, count: int, show: Show) -> str:
    if count < 1:
        raise Error(f"`shards` is at least 1, not {count}")
    parts = [replace(job, flags=[*job.flags, f"--shard={k + 1}/{count}"]) for k in range(count)]
    # What stands for a shard that never ran. It also refuses bad flags before anything is sent.
    reports = [replace(part, is_stopped=True).check() for part in parts]
    futures = {}
    try:
        for number, part in enumerate(parts):
            futures[executor.submit(Job.check, part)] = number
        for done, future in enumerate(as_completed(futures), 1):
            reports[futures[future]] = future.result()
            show("shards", done, count)
    except KeyboardInterrupt:
        pass
    finally:
        for future in futures:
            future.cancel()
    return _native.merge(reports)
