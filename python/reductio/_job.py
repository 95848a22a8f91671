"""A job: the arguments of one check, in a form that can be sent to another process."""

import functools
import itertools
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias, TypeVar
from unittest import SkipTest

import networkx as nx

from . import _native
from ._board import Board, File
from ._flags import as_flags, read
from ._formula import Formula, PositiveCnf
from ._gadget import REPLACEMENTS, gadget_files, with_tested_copies
from ._game import Play
from ._names import spelled
from ._native import Error
from ._playable import Playable, prepared
from ._sources import Decoder, Graphs, Instances, item_text
from ._values import is_single, listed, members, plain

Function: TypeAlias = Callable[[Any], Playable]
Reduction: TypeAlias = Function | str
Source: TypeAlias = str | Graphs | Instances | Callable[..., Playable] | Iterable[Formula | Board]
Show: TypeAlias = Callable[[str, int, int | None], bool | None]
"""It gets what is counted, how many are done, and their number if known. `True` stops the run."""
T = TypeVar("T")

_MAX_GIVEN = 1_000_000
_FOR_FORMULAS = ("width", "prefix", "parity", "clauses", "max_occurrences", "misere")
_FOR_GENERATED = ("min_vars", "max_vars", "min_vertices", "max_vertices", "source_require")


class _AsksOften(SystemExit):
    """A game is a class, so the run ends at once, to start again in the way that suits one."""


class Ending(NamedTuple):
    """How a run ended: with its report, and with any exception that cut it short."""

    report: str
    error: BaseException | None


def is_skip(error: BaseException) -> bool:
    """Whether a test that raises this does not fail."""
    pytest = sys.modules.get("pytest")
    kinds = () if pytest is None else (pytest.skip.Exception, pytest.xfail.Exception)
    return isinstance(error, (SkipTest, *kinds))


@dataclass
class Job:
    """The native module reads its fields, and calls `reduce` and `source_game`."""

    flags: list[str]
    function_names: list[str]
    instances: list[tuple[str, str]]
    gadgets: list[str]
    decoder: Decoder
    steps: list[Reduction | None]
    """The chain. `None` is a command, or no reduction of one's own."""
    resume: str | None = None
    is_stopped: bool = False
    """Runs no case, and so gives an empty partial report."""
    asks_often: bool | None = False
    """Whether all stays on the calling thread; `None` until a first game shows if it should."""
    functions: list[Function] = field(default_factory=list)

    def reduce(self, number: int, text: str, gadgets: list[str]) -> File | Play:
        def board() -> File | Play:
            return prepared(self.functions[number](self.decoder.instance(text)))

        required = (flag for flag in self.flags if flag.startswith("--require="))
        tests_copies = any("assumptions" in flag for flag in required)
        replaced = REPLACEMENTS.set(gadgets)
        try:
            return self._noted(with_tested_copies(board) if tests_copies else board())
        finally:
            REPLACEMENTS.reset(replaced)

    def source_game(self, text: str) -> File | Play | None:
        return self._noted(self.decoder.game(text))

    def _noted(self, game: T) -> T:
        if self.asks_often is None and isinstance(game, Play):
            raise _AsksOften
        return game

    def check(self, show: Show | None = None) -> Ending:
        with self._with_gadget_files() as job:
            ending = Ending(*_native.check(replace(job, asks_often=None), show))
            if isinstance(ending.error, _AsksOften):
                # A report does not depend on the number of workers.
                ending = Ending(*_native.check(replace(job, asks_often=True), show))
        return ending

    def with_flag(self, flag: str) -> "Job":
        return replace(self, flags=[*self.flags, flag])

    @contextmanager
    def _with_gadget_files(self) -> Iterator["Job"]:
        if not self.gadgets:
            yield self
            return
        with tempfile.TemporaryDirectory() as folder:
            paths = [f"{folder}/gadget-{number}.toml" for number, _ in enumerate(self.gadgets, 1)]
            for path, text in zip(paths, self.gadgets, strict=True):
                with open(path, "w", encoding="utf-8") as file:
                    file.write(text)
            yield replace(self, flags=[*self.flags, *as_flags({"gadget": paths})])


def plan(reductions: Iterable[Reduction], keywords: Mapping[str, Any]) -> Job:
    """A function stands among the flags as the command `python:N`."""
    keywords = {key: value for key, value in keywords.items() if value is not None}
    job = Job([], [], [], gadget_files(keywords.pop("gadget", None)), Decoder(None), [])
    _choose_source(job, keywords)
    reductions = list(reductions)
    own = [each for each in reductions if not isinstance(each, str)]
    if own and (len(reductions) > 1 or "exec" in keywords or keywords.get("all")):
        raise TypeError("a function is checked on its own; for a chain, use then=")
    job.flags += [each for each in reductions if isinstance(each, str)]
    if any(name.startswith("-") for name in job.flags):
        raise Error("a string is the name of a shipped reduction; flags are keywords")
    job.flags += [f"--exec={_command(job, function)}" for function in own]
    job.steps.append(own[0] if own else None)
    for key in [key for key in keywords if key in ("then", "then_exec")]:
        for step in listed(keywords.pop(key)):
            is_text = isinstance(step, str)
            job.flags += as_flags({key: step} if is_text else {"then_exec": _command(job, step)})
            job.steps.append(step if key == "then" else None)
    if not is_single(keywords.get("width")):
        keywords["width"] = _span(members(keywords["width"], "width"))
    if isinstance(outcomes := keywords.get("outcomes"), Mapping):
        pairs = (f"{source}={'|'.join(listed(results))}" for source, results in outcomes.items())
        keywords["outcomes"] = ",".join(pairs).lower()
    job.flags += as_flags(keywords)
    return job


def _span(widths: list[int]) -> str:
    least, most = min(widths, default=0), max(widths, default=0)
    if len(widths) != 2 and sorted(widths) != list(range(least, most + 1)):
        raise Error(f"`width` is a number, or the least and the most, not {widths}")
    return f"{least}-{most}"


def _command(job: Job, function: Function) -> str:
    if not callable(function):
        raise TypeError(f"a reduction is a function or a shipped one's name, not {function!r}")
    named = function.func if isinstance(function, functools.partial) else function
    job.function_names.append(getattr(named, "__name__", type(named).__name__).strip("<>"))
    job.functions.append(function)
    return f"python:{len(job.functions) - 1}"


def _choose_source(job: Job, keywords: dict[str, Any]) -> None:
    """Takes the keywords that hold instances, and any source that is no name."""
    source = keywords.pop("source", None)
    if callable(source):
        source = Graphs(source)
    given = [
        each for key in ("formula", "board") if key in keywords for each in _given(keywords, key)
    ]
    if isinstance(source, (Graphs, Instances)):
        idle = list(_FOR_FORMULAS)
        if isinstance(source, Instances):
            idle += [*_FOR_GENERATED, "corpus", "inline"]
        for key in idle:
            if plain(keywords.get(key)):
                raise TypeError(f"{key}= does not apply to a source of {type(source).__name__}")
    if isinstance(source, Instances):
        if given:
            raise TypeError("a source of Instances has its own items, and takes no others")
        job.decoder = Decoder(replace(source, items=()))
        items = job.decoder.items[()] = _given({**keywords, "items": source.items}, "items")
        job.instances = [(f"item {number}", item_text(number)) for number in range(len(items))]
    elif isinstance(source, Graphs):
        job.decoder = Decoder(source)
    elif source is None or isinstance(source, str):
        keywords["source"] = source
    else:
        given += _given({**keywords, "source": source}, "source")
        if isinstance(first := given[0], (Board, Mapping)):
            fields = {"game": first.game, **first.fields} if isinstance(first, Board) else first
            keywords["source"] = fields.get("game")
            keywords.setdefault("misere", bool(fields.get("misere")))
        elif isinstance(given[0], PositiveCnf):
            keywords["source"] = "pos-cnf"
    job.instances += [_labelled(job, number, each) for number, each in enumerate(given)]
    if job.instances:
        keywords.pop("cases", None)


def _given(keywords: dict[str, Any], key: str) -> list[Any]:
    """`cases` bounds an iterable, which may be endless."""
    values = keywords.pop(key)
    if key != "items" and is_single(values):
        return [values]
    if isinstance(values, (set, frozenset)):
        values = sorted(values, key=spelled)
    given = list(itertools.islice(values, int(keywords.get("cases", _MAX_GIVEN + 1))))
    if not given:
        raise Error(f"`{key}` holds no instance")
    if len(given) > _MAX_GIVEN and "cases" not in keywords:
        raise Error(f"`{key}` holds over {_MAX_GIVEN} instances; say how many to take with cases=")
    return given


def _labelled(job: Job, number: int, instance: object) -> tuple[str, str]:
    label, own = f"instance {number}", job.decoder.own
    if isinstance(instance, (str, os.PathLike)):
        return os.fspath(instance), read(instance)
    if isinstance(instance, Formula):
        return label, instance._file()
    if isinstance(instance, Mapping):
        return label, File.of_dict(instance, job.decoder.names).text
    if isinstance(own, Graphs) and isinstance(instance, Board):
        return label, own._text_of(instance.graph, instance.fields, job.decoder.names)
    if isinstance(own, Graphs) and isinstance(instance, nx.Graph):
        return label, own._text_of(instance, instance.graph, job.decoder.names)
    if isinstance(instance, Board):
        return label, _native.board_file(instance._file(job.decoder.names))
    raise TypeError(
        f"{label} is a {type(instance).__name__}, not a Formula, a Board or a path; "
        "for values of other types, use source=rd.Instances(…)"
    )
