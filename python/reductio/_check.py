"""Checking a reduction, here or in shards on an executor."""

import operator
import os
import sys
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any, Literal, Unpack

from tqdm import tqdm

from . import _native
from ._board import Board
from ._flags import Path, ShapeFlags, as_flags, read, refuse_unknown
from ._formula import Formula
from ._gadget import GadgetLike
from ._job import Reduction, Show, Source, is_skip, plan
from ._native import Error
from ._report import Report
from ._shards import check_in_shards
from ._signals import Termination
from ._values import is_single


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
    report: Path | None
    junit: Path | None
    latex: Path | None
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
    smallest instance that was found to cause one; that is the exception's `instance`, and its
    `report` has what was found until then. A skipped test gives way to a counterexample: if there
    is one, the report is returned.

    Every flag of `reductio check --help` is a keyword, with `_` for `-`, and a list where the flag
    may be repeated. Some take more than the flag does:

    - `source`: also `Graphs`, `Instances`, or an iterable of formulas or of boards.
    - `then`: also functions. `formula`, `board`, `gadget` and `resume`: also the objects.
    - `width`: also a pair. `outcomes`: also a `dict`, such as `{False: "tie"}`.

    With an `executor`, the run is split into `shards`, each with one worker unless `jobs` says
    otherwise, and their reports are merged. `progress` shows a bar; by default, in a terminal or a
    notebook. Ctrl-C returns the partial report, and a second one raises `KeyboardInterrupt`. SIGTERM
    and SIGHUP end the process once that report is printed, and its files are written.

    The executor's workers need this package, and must be able to import your functions. There are
    16 shards by default, `time` is for each, and `corpus` is a folder as the workers see it. A
    partial report has what the shards on this machine had found, and those elsewhere that had
    finished. For Dask, pass `client.get_executor()`.
    """
    keywords: dict[str, Any] = dict(flags)
    files = ("report", "junit", "latex", "pictures")
    outputs = as_flags({key: keywords.pop(key, None) for key in files})
    is_printed = keywords.pop("json", False)
    outlets = _native.Outlets(outputs, _inputs(keywords))
    with Termination() as termination:
        try:
            refuse_unknown(flags, Flags.__annotations__)
            with progress_bar(progress) as show:
                report, error = _run(reductions, keywords, executor, shards, show)
                termination.hold()
        except BaseException as failure:
            termination.hold()
            outlets.write_error(f"{type(failure).__name__}: {failure}")
            raise
        try:
            outlets.write_files(report.to_json())
        except Error as failure:
            failure.add_note(f"The report was:\n{report}")
            failure.__context__, error = error, failure
        if is_printed:
            print(report.to_json(), end="", flush=True)
        elif termination.received is not None or isinstance(error, SystemExit):
            print(report, file=sys.stderr, flush=True)
    if error is None or (is_skip(error) and report.counterexamples):
        return report
    raise report._explained(error)


def _inputs(keywords: dict[str, Any]) -> list[str]:
    """The files that the run reads. An iterator may be endless, so is not looked into."""
    given: list[object] = []
    for key in ("formula", "board", "source", "gadget"):
        value = keywords.get(key)
        if isinstance(value, Collection) and not is_single(value):
            given += value
        elif key != "source":
            given.append(value)
    return [os.fspath(each) for each in given if isinstance(each, (str, os.PathLike))]


def _run(
    reductions: Iterable[Reduction],
    keywords: dict[str, Any],
    executor: Executor | None,
    shards: int,
    show: Show,
) -> tuple[Report, BaseException | None]:
    resume = keywords.pop("resume", None)
    if executor is not None:
        if resume is not None or keywords.get("shard") is not None:
            raise TypeError("executor= runs every shard afresh, so it takes no shard= or resume=")
        keywords["jobs"] = keywords.get("jobs") or 1
    job = plan(reductions, keywords)
    if resume is not None:
        job.resume = resume.to_json() if isinstance(resume, Report) else read(resume)
    if executor is None:
        text, error = job.check(show)
    else:
        text, error = check_in_shards(job, executor, operator.index(shards), show)
    return Report(text, job), error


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


@contextmanager
def progress_bar(is_wanted: bool | None) -> Iterator[Show]:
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
