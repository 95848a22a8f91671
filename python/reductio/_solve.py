"""Who wins."""

import warnings
from dataclasses import dataclass, field
from typing import Any, Literal, Unpack

from . import _native
from ._flags import Limits, limit_flags
from ._playable import Playable, prepared


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What `solve` found. Whatever was not asked for, or hit a limit, is `None`."""

    winner: Literal["first", "second", "tie", "unknown"]
    """The result under perfect play."""
    limit: Literal["nodes", "time", "memory"] | None = None
    """The limit that was hit, if one was: that of `max_nodes`, `timeout` or `memory`."""
    nodes: int
    """The positions searched."""
    line: list[Any] | None = None
    """A line of perfect play, in your own names for the moves; of a puzzle, a shortest solution."""
    repeats_from: int | None = None
    """If that line goes on for ever, it goes round `line[repeats_from:]` again and again."""
    solvable: bool | None = None
    """Whether a `Puzzle` can be solved."""
    nimber: int | None = None
    """The Sprague–Grundy value."""
    certificate: str | None = field(default=None, repr=False)
    """A verified proof of the result, as a file for `reductio verify`."""


def solve(
    game: Playable,
    *,
    line: bool = False,
    nimber: bool = False,
    certificate: bool = False,
    search: Literal["learning", "memo", "plain"] = "learning",
    **limits: Unpack[Limits],
) -> Solution:
    """Finds who wins a `Board`, `Rules`, a `Game`, or a `dict` in the form of a board file.

    >>> solve({"game": "node-kayles", "edges": [["a", "b"], ["b", "c"]]}, line=True).line
    ['b']

    `line`, `nimber` and `certificate` ask for those fields of the `Solution`. A nimber needs an
    impartial game under normal play, which a `Game` is if it defines no `mover` and no `outcome`.
    Other Python threads run meanwhile, except on a `Game`.
    """
    played = prepared(game)
    wanted = {"line": bool(line), "nimber": bool(nimber), "certificate": bool(certificate)}
    found = _native.solve(played, search, wanted, limit_flags(limits))
    for warning in found.pop("warnings"):
        warnings.warn(warning, stacklevel=2)
    if found["line"] is not None:
        found["line"] = played.line_of(found["line"])
    return Solution(**found)
