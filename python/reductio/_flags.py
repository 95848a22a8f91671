"""Keywords are flags: `max_vars=8` reaches the library as `--max-vars=8`, and is checked there."""

import datetime
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict, TypeVar

from . import _native
from ._names import spelled
from ._values import listed

Path: TypeAlias = str | os.PathLike[str]
Parsed = TypeVar("Parsed")


class Limits(TypedDict, total=False):
    """What a search may spend. One that hits a limit answers "unknown"."""

    timeout: float | str | None
    """Seconds, or a text such as `"10m"`."""
    max_nodes: int | None
    """Positions; unlike the clock, the same on any machine."""
    memory: int | str | None
    """MiB, or a text such as `"4G"`."""


class ShapeFlags(Limits, total=False):
    """The flags that say which formulas a reduction takes, and what it claims of them."""

    prefix: Literal["any", "alternating", "alternating-from-forall", "existential"] | None
    parity: Literal["even", "odd"] | None
    clauses: Literal["any", "tidy"] | None
    true_means: Literal["first", "second", "first-or-tie"] | None
    outcomes: str | Mapping[Any, str | Iterable[str]] | None


def refuse_unknown(keywords: Iterable[str], known: Iterable[str]) -> None:
    choices = sorted(known)
    for keyword in keywords:
        if keyword not in choices:
            raise TypeError(f"unknown keyword {keyword!r}; expected one of: {', '.join(choices)}")


def as_flags(keywords: Mapping[str, Any]) -> list[str]:
    """`None` and `False` give no flag, and a collection gives it once for each of its values."""
    flags = []
    for keyword, given in keywords.items():
        flag = "--" + keyword.replace("_", "-")
        for value in listed(given):
            if value is True:
                flags.append(flag)
            elif value is not None and value is not False:
                flags.append(f"{flag}={_word(value)}")
    return flags


def _word(value: object) -> str:
    if isinstance(value, datetime.timedelta):
        value = value.total_seconds()
    return os.fspath(value) if isinstance(value, os.PathLike) else spelled(value)


def limit_flags(limits: Limits) -> list[str]:
    refuse_unknown(limits, Limits.__annotations__)
    return as_flags(limits)


def read(path: Path) -> str:
    """A file's text, in any encoding or compression that the command reads."""
    return _native.read_file(os.fspath(path))


def parse_file(path: Path, parse: Callable[[str], Parsed]) -> Parsed:
    """What `parse` makes of a file's text. An error names the file."""
    text = read(path)
    try:
        return parse(text)
    except _native.Error as error:
        raise _native.Error(f"{path}: {error}") from None
