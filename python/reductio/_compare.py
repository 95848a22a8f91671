"""Comparing two statements of one game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, Unpack

from . import _native
from ._check import CaseFlags, check
from ._flags import Limits, limit_flags, refuse_unknown
from ._playable import Playable, prepared
from ._sources import Graphs

_CASES = 300


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison:
    """What `compare` found."""

    verdict: Literal["agreed", "refuted", "inconclusive"]
    """Inconclusive if a limit was hit, or the run was stopped."""
    message: str
    """What differs, or else what was compared."""
    line: list[Any] | None = None
    """A shortest line of play to a position at which the two differ."""
    instance: Any = None
    """The shrunk instance on which they do, if functions were compared."""

    def assert_agreed(self) -> None:
        """Raises an `AssertionError` that says what differs, unless the verdict is "agreed"."""
        __tracebackhide__ = True
        if self.verdict != "agreed":
            raise AssertionError(repr(self))

    def __repr__(self) -> str:
        where = "" if self.instance is None else f"\n  on {self.instance!r}"
        return f"{self.verdict}: {self.message}{where}"


class _Differs(Exception):
    """The harness shrinks the instance on which a reduction raises this."""

    comparison: Comparison
    instance: Any


def compare(
    one: Playable | Callable[..., Playable],
    other: Playable | Callable[..., Playable],
    *,
    directed: bool = False,
    tokens: int = 0,
    **flags: Unpack[CaseFlags],
) -> Comparison:
    """Checks that two statements of a game agree, such as its `Rules` and a plain `Game`.

    They agree if after every line of play the same player has moves of the same names, or the game
    is over with the same result. Every position is visited, so keep the games small.

    Two functions are compared on 300 generated instances of up to 6 vertices or variables, and a
    difference is shrunk. They get graphs, as `Graphs(one, directed=…, tokens=…)` would give them,
    unless there is a `source`. The keywords are those of `check` that choose cases.
    """
    refuse_unknown(flags, CaseFlags.__annotations__)
    limits: Any = {key: value for key, value in flags.items() if key in Limits.__annotations__}
    if not callable(one) and not callable(other):
        refuse_unknown(
            [*flags, *["directed"] * bool(directed), *["tokens"] * bool(tokens)],
            Limits.__annotations__,
        )
        return _of_games(one, other, limits)
    if not callable(one) or not callable(other):
        raise TypeError("compare two games, or two functions, but not one of each")
    source = flags.get("source")
    if source is None:
        source = Graphs(one, directed=directed, tokens=tokens)
    compared: set[str] = set()
    unknown: dict[str, str] = {}
    functions = (one, other)

    def statement(instance: Any) -> Playable:
        is_graph = isinstance(source, Graphs)
        games = [
            function(instance.graph.copy(), *instance._pieces()) if is_graph else function(instance)
            for function in functions
        ]
        comparison = _of_games(games[0], games[1], limits)
        if comparison.verdict == "refuted":
            error = _Differs()
            error.comparison = comparison
            raise error
        if comparison.verdict == "agreed":
            compared.add(repr(instance))
        else:
            unknown[repr(instance)] = comparison.message
        return {"game": "rules", "facts": [], "moves": []}

    # Only the harness's cases and its shrinking are wanted, so any winner will do.
    results = ("first", "second", "tie")
    keywords: Any = {**flags, "source": source, "outcomes": dict.fromkeys(results, results)}
    if isinstance(source, (str, Graphs)) and not {"formula", "board"} & set(flags):
        keywords.setdefault("cases", _CASES)
        least = flags.get("min_vars") or flags.get("min_vertices") or 0
        if "max_vertices" not in flags:
            keywords.setdefault("max_vars", max(6, least))
    try:
        report = check(statement, **keywords)
    except _Differs as error:
        return replace(error.comparison, instance=error.instance)
    message = f"the two are the same game on {len(compared)} instances"
    if unknown or report.partial or not compared:
        rest = "the run was stopped"
        if unknown and not report.partial:
            rest = f"{len(unknown)} are unknown: in one, {next(iter(unknown.values()))}"
        return Comparison(verdict="inconclusive", message=f"{message}, but {rest}")
    return Comparison(verdict="agreed", message=message)


def _of_games(one: Playable, other: Playable, limits: Limits) -> Comparison:
    first = prepared(one)
    positions, limit, difference = _native.compare(first, prepared(other), limit_flags(limits))
    if difference is not None:
        line, message = difference
        return Comparison(verdict="refuted", message=message, line=first.line_of(line))
    if limit is None:
        return Comparison(verdict="agreed", message=f"all {positions} positions are the same")
    return Comparison(verdict="inconclusive", message=f"{limit} after {positions} positions")
