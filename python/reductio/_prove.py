"""Proving a gadget, and mutating, repairing and finding one."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, Unpack

from . import _native
from ._board import Board, from_json
from ._check import CaseFlags, progress_bar
from ._flags import Limits, limit_flags, refuse_unknown
from ._gadget import Gadget, GadgetLike, as_gadget, gadget_files
from ._job import Function, Job, Show, plan
from ._report import preformatted
from ._values import listed


class _Result:
    def __init__(self, text: str, as_json: str) -> None:
        self._text, self._json, self._stored = text, as_json, json.loads(as_json)

    def to_json(self) -> str:
        """The result with every field, as the command's `--json` prints it."""
        return self._json

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return preformatted(self)


class Proof(_Result):
    """What `prove` found. It prints as `reductio gadget prove` does."""

    verdict: Literal["proved", "refuted", "unknown"]
    """Unknown at a limit."""
    assumptions: list[str]
    """What a proved gadget needs from the board around it."""
    witness: Board | None
    """For a refuted gadget, a board whose winner it changes, if one was found."""

    def __init__(self, text: str, as_json: str, latex: str) -> None:
        super().__init__(text, as_json)
        self.verdict, self.assumptions = self._stored["verdict"], self._stored["assumptions"]
        witness = (self._stored.get("breach") or {}).get("witness")
        self.witness = from_json(json.dumps(witness["board"])) if witness else None
        self._latex = latex

    def assert_proved(self) -> None:
        """Raises an `AssertionError` with the result in words, unless the gadget is proved."""
        __tracebackhide__ = True
        if self.verdict != "proved":
            raise AssertionError(repr(self))

    def to_latex(self) -> str:
        """The case analysis of a proved gadget, as a table."""
        return self._latex


class Mutant(NamedTuple):
    """A single change to a gadget, and what became of it."""

    change: str
    fate: str


class Mutation(_Result):
    """What `mutate` found. It prints as `reductio gadget mutate` does."""

    mutants: list[Mutant]
    """Each with its `change` and its `fate`, in words."""

    def __init__(self, text: str, as_json: str) -> None:
        super().__init__(text, as_json)
        self.mutants = [Mutant(each["change"], each["fate"]) for each in self._stored["mutants"]]


class Discovery(_Result):
    """What `repair` or `find` found."""

    verdict: Literal["proved", "agreed", "refuted", "unknown", "inconclusive"]
    """Refuted if none is within the bounds. Against a reduction, the words are those of `check`."""
    gadget: Gadget | None
    """The gadget, if there is one."""
    edits: list[str]
    """The edits that a repair made."""

    def __init__(self, text: str, as_json: str) -> None:
        super().__init__(text, as_json)
        self.verdict, self.edits = self._stored["verdict"], self._stored["edits"]
        self.gadget = Gadget(self._stored["gadget"]) if self._stored["gadget"] else None


def prove(
    subject: GadgetLike,
    *,
    gadget: GadgetLike | Iterable[GadgetLike] | None = None,
    **limits: Unpack[Limits],
) -> Proof:
    """Proves or refutes that a gadget meets its contract, or acts as its example, in every board.

    >>> prove("arc").verdict
    'proved'

    A gadget is a `Gadget`, the path of a `.toml` file, or a shipped role. `gadget` gives those of
    other roles, such as the tap that goes with an `exists` frame.
    """
    text = as_gadget(subject).to_toml()
    return Proof(*_native.prove(text, gadget_files(gadget), limit_flags(limits)))


def mutate(
    subject: GadgetLike,
    reduction: Function | None = None,
    *,
    progress: bool | None = None,
    **flags: Unpack[CaseFlags],
) -> Mutation:
    """Tries every single change to a gadget: is it caught, harmless, or does it survive?

    With a `reduction` that stamps the gadget's role, `check` is the judge, and the keywords are
    those that choose its cases. Without one, the gadget's contract is.
    """
    return Mutation(
        *_search(_native.mutate, subject, reduction, flags, progress, ("cases", "seed"))
    )


def repair(
    subject: GadgetLike,
    reduction: Function | None = None,
    *,
    max_edits: int = 3,
    progress: bool | None = None,
    **flags: Unpack[CaseFlags],
) -> Discovery:
    """Makes the fewest edits after which a gadget is proved or, with a `reduction`, that agrees."""
    native = partial(_native.repair, max_edits=max_edits)
    return Discovery(*_search(native, subject, reduction, flags, progress))


def find(
    role: GadgetLike,
    reduction: Function | None = None,
    *,
    max_vertices: int | None = None,
    lattice: str | None = None,
    window: tuple[int, int] | str | None = None,
    port_edges: int | None = None,
    max_goals: int | None = None,
    loops: bool = False,
    parallel: bool = False,
    max_sets: int = 3,
    require: str | Iterable[str] = (),
    progress: bool | None = None,
    **flags: Any,
) -> Discovery:
    """Searches for the smallest gadget that is proved or, with a `reduction`, that agrees.

    `role` is a shipped one, or a gadget whose role, game, ports and contract are used. The gadget
    has at most `max_vertices` inner vertices, `max_goals` goals, and `port_edges` edges at each
    port (by default one); `loops` and `parallel` allow those; a positional game's has at most
    `max_sets`. `require` holds claims about it, such as "planar".

    With a `lattice` ("square", "hex" or "king") and a `window` such as (5, 5), it is the gadget
    with the fewest cells in that window, with its ports on the border and any number of edges
    at them. The other keywords are as for `mutate`, with `max_vars` for instances.
    """
    if (lattice is None) != (window is None) or (window is None and max_vertices is None):
        raise TypeError("find() needs max_vertices, or else both lattice and window")
    size = "x".join(map(str, listed(window)))
    bounds = {
        "max_vertices": max_vertices,
        "port_edges": port_edges,
        "max_goals": max_goals,
        "max_sets": max_sets,
        "loops": bool(loops),
        "parallel": bool(parallel),
        "window": None if lattice is None else (lattice, size),
        "require": listed(require),
    }
    native = partial(_native.find, bounds=bounds)
    return Discovery(*_search(native, role, reduction, flags, progress))


def _search(
    native: Callable[[tuple[str, Job, list[str], Show]], tuple[str, str]],
    subject: GadgetLike,
    reduction: Function | None,
    flags: Mapping[str, Any],
    progress: bool | None,
    alone: Iterable[str] = (),
) -> tuple[str, str]:
    """`alone` are the flags of `check` that mean something with no reduction."""
    bare = ["gadget", *alone, *Limits.__annotations__]
    refuse_unknown(flags, bare if reduction is None else CaseFlags.__annotations__)
    limits: Any = {key: flags.get(key) for key in Limits.__annotations__}
    # The timeout is for the whole search, and not for each case.
    job = plan([] if reduction is None else [reduction], {**flags, "timeout": None})
    with progress_bar(progress) as show:
        return native((as_gadget(subject).to_toml(), job, limit_flags(limits), show))
