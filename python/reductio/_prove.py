"""Proving a gadget, and mutating, repairing and finding one."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple, Unpack

from . import _native
from ._board import Board, File, from_json
from ._check import CaseFlags, progress_bar
from ._flags import Limits, limit_flags, refuse_unknown
from ._gadget import Gadget, GadgetLike, as_gadget, gadget_files
from ._job import Function, Job, Show, plan
from ._names import spelled
from ._own_game import GameFunction, Subject, for_native
from ._puzzle import Puzzle
from ._report import preformatted
from ._rules import Rules
from ._values import listed, members, plain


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
    witness: Board | Rules | None
    """For a refuted gadget, a board whose winner it changes, if one was found."""
    model_witness: Board | Rules | None
    """The same host, with the model in it."""
    line: list[str]
    """Best play on the `witness` against a model."""

    def __init__(self, proof: _native.Proof) -> None:
        super().__init__(proof.text(), proof.to_json())
        self.verdict, self.assumptions = self._stored["verdict"], self._stored["assumptions"]
        breach = self._stored.get("breach") or {}
        witness = breach.get("witness") or {}
        self.witness = _board(witness.get("board"))
        self.model_witness = _board(witness.get("model_board"))
        self.line = breach["visits"][-1]["moves"] if self.model_witness else []
        self._latex = proof.to_latex()
        self._write_certificate = proof.certificate

    @cached_property
    def certificate(self) -> str | None:
        """For a proved gadget, the text of the certificate that has passed the checker."""
        return self._write_certificate()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"certificate": self.certificate, "_write_certificate": None}

    def assert_proved(self) -> None:
        """Raises an `AssertionError` with the result in words, unless the gadget is proved."""
        __tracebackhide__ = True
        if self.verdict != "proved":
            raise AssertionError(repr(self))

    def to_latex(self) -> str:
        """The case analysis of a proved gadget, as a table."""
        return self._latex


def _board(fields: Mapping[str, Any] | None) -> Board | Rules | None:
    if fields is None:
        return None
    if fields["game"] != "rules":
        return from_json(json.dumps(fields))
    return Rules(**{key: value for key, value in fields.items() if key not in ("format", "game")})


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

    def __init__(self, text: str, as_json: str, game: GameFunction | None = None) -> None:
        super().__init__(text, as_json)
        self.verdict, self.edits = self._stored["verdict"], self._stored["edits"]
        found = self._stored["gadget"]
        self.gadget = Gadget(found, game=game) if found else None


def prove(
    subject: GadgetLike | Rules,
    *,
    acts_as: Rules | None = None,
    shared: Iterable[Hashable] | Mapping[Any, Hashable] | None = None,
    game: GameFunction | None = None,
    gadget: GadgetLike | Iterable[GadgetLike] | None = None,
    **limits: Unpack[Limits],
) -> Proof:
    """Proves or refutes that a gadget meets its contract, or acts as its model, in every board.

    >>> prove("arc").verdict
    'proved'

    A gadget is a `Gadget`, the path of a `.toml` file, or a shipped role. `gadget` gives those of
    other roles, such as the tap that goes with an `exists` frame.

    For a game of your own, `game` is a function from a networkx graph to `Rules`, or to `None` if
    the game has no such board. A vertex has its piece, if any, as the attribute `piece`. In a
    gadget of `cells`, each vertex is its cell `(x, y)`.

    The gadget may also be `Rules`, with other `Rules` that it `acts_as`. The host may allow or
    forbid the `shared` moves at any time, and sees them made; it sees nothing else. `shared` has
    their names, or maps the gadget's names for them to the model's.
    """
    flags = limit_flags(limits)
    if not isinstance(subject, Rules):
        if acts_as is not None or shared is not None:
            raise TypeError("`acts_as` and `shared` go with rd.Rules; a file has its `acts-as`")
        return Proof(_native.prove(_for_native(subject, game), gadget_files(gadget), flags))
    if game is not None or gadget is not None:
        raise TypeError("`game` and `gadget` go with a gadget's file, not with rd.Rules")
    if not isinstance(acts_as, Rules):
        raise TypeError("rd.Rules are proved against a model: give other rd.Rules as `acts_as`")
    if shared is None and isinstance(acts_as, _Vertex):
        shared = acts_as.turns
    if shared is None:
        raise TypeError("name the moves that the host may forbid and see, as `shared`")
    file = subject._file()
    if isinstance(shared, Mapping):
        file, shared = _with_moves_renamed(file, shared), shared.values()
    names = [spelled(plain(name)) for name in members(shared, "shared")]
    return Proof(_native.prove_rules(file, acts_as._file(), names, flags))


def _for_native(subject: GadgetLike, game: GameFunction | None) -> Subject:
    gadget = as_gadget(subject, game)
    return gadget.to_toml(), for_native(gadget.game)


def _with_moves_renamed(file: File, names: Mapping[Any, Hashable]) -> File:
    fields = json.loads(file.text)
    new = {spelled(plain(ours)): spelled(plain(theirs)) for ours, theirs in names.items()}
    if missing := new.keys() - {move["name"] for move in fields["moves"]}:
        raise _native.Error(f"`shared` has `{min(missing)}`, and the gadget has no such move")
    for move in fields["moves"]:
        move["name"] = new.get(move["name"], move["name"])
    return File(json.dumps(fields))


class _Vertex(Puzzle):
    turns: list[str]


def ncl_vertex(
    kind: Literal["and", "or"], arcs: Iterable[str] = "abc", *, inward: Iterable[str]
) -> Puzzle:
    """A vertex of constraint logic, as a model for `prove`.

    >>> prove(ncl_vertex("or", inward="c"), acts_as=ncl_vertex("and", inward="c")).verdict
    'refuted'

    Each of the three `arcs` has two moves, such as "a in" and "a out", and those are shared. At an
    "and", the last arc is the heavy one. `inward` has the arcs that point in at the start.
    """
    names = list(arcs)
    pointing_in = [inward] if inward in names else list(inward)
    if len(names) != 3 or not set(pointing_in) <= set(names):
        raise _native.Error(f"a vertex has three arcs, and `inward` has some of those: {names}")
    fields = json.loads(_native.ncl_vertex(kind, names, [arc in pointing_in for arc in names]))
    vertex = _Vertex(fields["facts"], moves=fields["moves"])
    vertex.turns = [f"{arc} {way}" for arc in names for way in ("in", "out")]
    return vertex


def verify_proof(
    certificate: str,
    subject: GadgetLike | None = None,
    *,
    game: GameFunction | None = None,
    gadget: GadgetLike | Iterable[GadgetLike] | None = None,
) -> None:
    """Checks the text of a `Proof.certificate`, with no search, and raises `Error` if it fails.

    The other arguments are those of `prove`. A proof on rules holds its two boards, and needs none.
    """
    native = None if subject is None else _for_native(subject, game)
    if cause := _native.verify_proof(certificate, native, gadget_files(gadget)):
        raise _native.Error(f"the certificate is rejected: {cause}")


def mutate(
    subject: GadgetLike,
    reduction: Function | None = None,
    *,
    game: GameFunction | None = None,
    progress: bool | None = None,
    **flags: Unpack[CaseFlags],
) -> Mutation:
    """Tries every single change to a gadget: is it caught, harmless, or does it survive?

    With a `reduction` that stamps the gadget's role, `check` is the judge, and the keywords are
    those that choose its cases. Without one, the gadget's contract or model is, and `game` is as
    for `prove`.
    """
    subject, alone = as_gadget(subject, game), ("cases", "seed")
    return Mutation(*_search(_native.mutate, subject, reduction, flags, progress, alone))


def repair(
    subject: GadgetLike,
    reduction: Function | None = None,
    *,
    game: GameFunction | None = None,
    max_edits: int = 3,
    progress: bool | None = None,
    **flags: Unpack[CaseFlags],
) -> Discovery:
    """Makes the fewest edits after which a gadget is proved or, with a `reduction`, that agrees."""
    native, subject = partial(_native.repair, max_edits=max_edits), as_gadget(subject, game)
    return Discovery(*_search(native, subject, reduction, flags, progress), subject.game)


def find(
    role: GadgetLike,
    reduction: Function | None = None,
    *,
    game: GameFunction | None = None,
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
    native, role = partial(_native.find, bounds=bounds), as_gadget(role, game)
    return Discovery(*_search(native, role, reduction, flags, progress), role.game)


def _search(
    native: Callable[[tuple[Subject, Job, list[str], Show]], tuple[str, str]],
    subject: Gadget,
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
        return native((_for_native(subject, None), job, limit_flags(limits), show))
