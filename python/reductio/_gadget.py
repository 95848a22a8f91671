"""Gadgets, and stamping a copy of one into a graph."""

import functools
import json
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, cast

from . import _native
from ._edges import edges_in, has_repeats
from ._fields import Graph, of_graph, renamed, take_graph, to_json
from ._flags import Path, parse_file
from ._names import Names
from ._native import Error
from ._own_game import Cell, GameFunction, Shape, cell_of, for_native, shape_of
from ._values import listed, plain

if TYPE_CHECKING:
    from ._board import File
    from ._game import Play

REPLACEMENTS: ContextVar[Iterable[str]] = ContextVar("replacements", default=())
"""The files of the gadgets that the running check puts in place of others of their roles."""


class Gadget:
    """A gadget, from the text of its file.

    >>> Gadget.shipped("arc").ports
    ['tail', 'head']

    For a game of your own, `game` is a function from a networkx graph to `Rules`, as for `prove`.
    """

    role: str
    """The job that it does."""
    ports: list[str]
    """The vertices at which it is joined to a board."""
    game: GameFunction | None
    """The game of your own that it is for, if one was given."""

    def __init__(self, text: str, *, game: GameFunction | None = None) -> None:
        read = _read(text, game)
        self.role, self.ports, self.game = read.role(), read.ports(), game
        # Whatever the file calls its game, this text can be read without the function.
        self._text = text if game is None else read.to_toml()

    @classmethod
    def read(cls, path: Path, *, game: GameFunction | None = None) -> Self:
        """The gadget in a file."""
        return parse_file(path, lambda text: cls(text, game=game))

    @classmethod
    def shipped(cls, role: str) -> Self:
        """The shipped gadget of a role in `reductio list`."""
        return cls(_native.shipped_gadget(role))

    def to_toml(self) -> str:
        """The text of its file."""
        return self._text

    def __repr__(self) -> str:
        return f"Gadget({self._text!r})"

    def _repr_svg_(self) -> str:
        return _native.Exhibit.of_gadget(self._text, []).render("svg", [])


GadgetLike: TypeAlias = Gadget | Path


@functools.lru_cache(maxsize=256)
def _read(text: str, game: GameFunction | None) -> _native.ReadGadget:
    return _native.ReadGadget((text, for_native(game)))


def as_gadget(gadget: GadgetLike, game: GameFunction | None = None) -> Gadget:
    """A string is a shipped role, unless it is the path of a `.toml` file."""
    if isinstance(gadget, str) and not gadget.endswith(".toml"):
        gadget = Gadget.shipped(gadget)
    if not isinstance(gadget, Gadget):
        return Gadget.read(gadget, game=game)
    return gadget if game in (None, gadget.game) else Gadget(gadget.to_toml(), game=game)


def gadget_files(gadgets: GadgetLike | Iterable[GadgetLike] | None) -> list[str]:
    return [as_gadget(gadget).to_toml() for gadget in listed(gadgets)]


def _in_use(gadget: GadgetLike, game: GameFunction | None = None) -> Gadget:
    replacements = {each.role: each for each in map(Gadget, REPLACEMENTS.get())}
    if isinstance(gadget, str) and gadget in replacements:
        return as_gadget(replacements[gadget], game)
    gadget = as_gadget(gadget, game)
    return as_gadget(replacements.get(gadget.role, gadget), gadget.game)


class _Copy(NamedTuple):
    graph: Graph
    gadget: Gadget
    name: str
    vertices: list[Hashable]
    """The graph's vertex for each of the gadget's."""


_COPIES: ContextVar[list[_Copy] | None] = ContextVar("copies", default=None)
"""What the running reduction has stamped, if its assumptions are to be tested."""


def stamp(
    graph: Graph,
    gadget: GadgetLike,
    name: str,
    ports: Mapping[str, Hashable] | None = None,
    *,
    at: tuple[int, int] | None = None,
    game: GameFunction | None = None,
) -> None:
    """Adds a copy of a gadget to a networkx graph, for a game of your own.

    Each port is the same vertex as the one that `ports` names; any other vertex `v` becomes
    `"name.v"`. A gadget of `cells` may instead be laid `at` a cell: its cell (x, y) becomes the
    vertex `(at[0] + x, at[1] + y)`, and is joined to its neighbours. Pieces become the attribute
    `piece`. The copy is a group in pictures and reports. Inside `check(gadget=…)`, `mutate`,
    `repair` and `find`, their gadget of that role is stamped in its place.

    If the gadget has a `game`, or is given one here, `check(require="assumptions")` tests what its
    proof assumes. The reduction must then return that game's rules for this very graph.
    For a shipped game, prefer `Board(copies=…)`.
    """
    if (ports is None) == (at is None):
        raise TypeError("stamp() needs either ports or at")
    gadget = _in_use(gadget, game)
    shape = _read(gadget.to_toml(), gadget.game).shape()
    if at is None:
        glued = _glue(graph, gadget, name, ports or {})
        vertices = [glued.get(own, f"{name}.{own}") for own in shape["names"]]
    else:
        vertices = _lay(graph, gadget, shape, name, cell_of(at))
    for vertex, piece in zip(vertices, shape["pieces"], strict=True):
        if piece is not None and graph.nodes[vertex].setdefault("piece", piece) != piece:
            raise Error(f"the port {vertex!r} has another piece than the gadget's {piece!r}")
    if shape["sets"]:
        sets = [[vertices[member] for member in each] for each in shape["sets"]]
        graph.graph["sets"] = [*graph.graph.get("sets", ()), *sets]
    if (copies := _COPIES.get()) is not None:
        copies.append(_Copy(graph, gadget, name, vertices))


def _lay(graph: Graph, gadget: Gadget, shape: Shape, name: str, at: Cell) -> list[Hashable]:
    if not shape["cells"]:
        raise Error("only a gadget of `cells` can be laid at a cell; give its `ports`")
    cells = [(at[0] + x, at[1] + y) for x, y in shape["cells"]]
    for own, cell in zip(shape["names"], cells, strict=True):
        if cell in graph and own not in gadget.ports:
            raise Error(f"the graph has the cell {cell!r} already, and it is no port of {name!r}")
    added = [cell for cell in cells if cell not in graph]
    graph.add_nodes_from((cell, {"pos": cell}) for cell in added)
    for x, y in cells:
        for other in ((x + dx, y + dy) for dx, dy in shape["steps"]):
            for edge in ((x, y), other), (other, (x, y)):
                if other in graph and not graph.has_edge(*edge):
                    graph.add_edge(*edge)
    _add_group(graph, {"name": name, "role": gadget.role, "vertices": added})
    return list(cells)


def _add_group(graph: Graph, group: Mapping[str, Any]) -> None:
    # A new list, since copies of the graph share the old one.
    graph.graph["groups"] = [*graph.graph.get("groups", ()), group]


def _glue(
    graph: Graph, gadget: Gadget, name: str, ports: Mapping[str, Hashable]
) -> Mapping[str, Hashable]:
    ports = {port: plain(vertex) for port, vertex in dict(ports).items()}
    fields = json.loads(_native.copy_of(gadget.to_toml(), name, list(ports), graph.is_directed()))
    [group] = fields["groups"]
    for vertex in group["vertices"]:
        if vertex in graph:
            raise Error(f"the graph has a vertex {vertex!r} already: give each copy its own name")
    if not graph.is_multigraph() and has_repeats(fields["edges"], graph.is_directed()):
        raise Error("the gadget has parallel edges, which only a multigraph can hold")
    copy = renamed(fields, lambda vertex: ports.get(vertex, vertex))
    graph.add_nodes_from(copy["vertices"])
    graph.add_edges_from(map(tuple, copy["edges"]))
    _add_group(graph, group)
    return ports


def with_tested_copies(reduce: Callable[[], "File | Play"]) -> "File | Play":
    """The board that `reduce` gives, with what its copies show of their assumptions."""
    copies: list[_Copy] = []
    token = _COPIES.set(copies)
    try:
        board = reduce()
    finally:
        _COPIES.reset(token)
    read = [_read(copy.gadget.to_toml(), copy.gadget.game) for copy in copies]
    kept = [(copy, it) for copy, it in zip(copies, read, strict=True) if it.is_by_example()]
    if not kept or not hasattr(board, "tested"):
        return board
    graph, file = kept[0][0].graph, cast("File", board)
    if any(copy.gadget.game is None or copy.graph is not graph for copy, _ in kept):
        need = "its copies are stamped on one graph, each with its `game`"
        file.tested = [(f"{kept[0][0].gadget.role}: {need}", False)], None
        return file
    numbers = {vertex: number for number, vertex in enumerate(graph)}
    if lost := [copy.name for copy, _ in kept if not all(map(graph.has_node, copy.vertices))]:
        file.tested = [], f"the copy {lost[0]} has lost a vertex since it was stamped"
        return file
    has_cells = any(it.shape()["cells"] for _, it in kept)
    has_cells &= all(isinstance(vertex, tuple) for copy, _ in kept for vertex in copy.vertices)
    stamped = [(it, copy.name, [numbers[vertex] for vertex in copy.vertices]) for copy, it in kept]
    try:
        shape = shape_of(graph, numbers, has_cells)
        file.tested = _native.ReadGadget.test_copies(shape, stamped, file)
    except BaseException:
        # They would remember the error.
        _read.cache_clear()
        raise
    return file


def uncross(graph: Graph, edges: Iterable[Any], gadget: GadgetLike) -> Graph:
    """A planar copy of a networkx graph, in which those `edges` pass through crossover gadgets.

    For a shipped game, prefer `Board(uncross=…)`, which also tests the gadget's assumptions.
    """
    names = Names()
    fields = {"game": "rules", "facts": [], "moves": [], "directed": graph.is_directed()}
    fields |= of_graph(graph, names, {})
    pairs = [names.each(edge) for edge in edges_in(graph, edges)]
    planar = json.loads(_native.uncross(to_json(fields), pairs, _in_use(gadget).to_toml()))
    result = take_graph(renamed(planar, names.value), graph.is_directed(), graph.is_multigraph())
    result.graph = graph.graph | result.graph
    result.add_nodes_from((v, data | result.nodes[v]) for v, data in graph.nodes(data=True))
    return result
