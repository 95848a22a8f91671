"""A board of a shipped game."""

import json
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import networkx as nx

from . import _native
from ._fields import Fields, Graph, of_graph, renamed, take_graph, to_json
from ._flags import Path
from ._gadget import Gadget
from ._names import Names
from ._native import Error

_LINKS = _native.games()


@dataclass
class File:
    """A board as the native module reads it, and the values that its names stand for."""

    text: str
    names: Names = field(default_factory=Names)
    gadgets: list[str] = field(default_factory=list)

    def line_of(self, line: Iterable[str]) -> list[Hashable]:
        return [self.names.value(name) for name in line]

    def names_of(self, line: Iterable[Hashable]) -> list[str]:
        return [self.names.get(move, str(move)) for move in line]

    def to_svg(self) -> str:
        return _native.Exhibit.of_game(self, []).render("svg", [])


class Board:
    """A board of a shipped game, on a networkx graph whose vertices are any hashable values.

    >>> board = Board("undirected-vertex-geography", nx.path_graph(3), start=0)
    >>> board.start, list(board.graph.edges)
    (0, [(0, 1), (1, 2)])

    `graph` may also be a list of edges. The other keywords are the fields of a board file, such as
    `start`, `tokens`, `sets`, `misere`, `legend` and `copies`, with your own vertices in them. In
    `copies` and `uncross`, a `role` may be a `Gadget`. A vertex's `pos` places it in pictures.
    A board that you are given has a multigraph in edge geography, and in no other game.
    """

    game: str
    """A name from `reductio list`."""
    graph: Graph
    """The vertices and edges. One that reductio makes is a multigraph only in edge geography."""
    fields: Fields
    """The other fields of the board's file."""

    def __init__(
        self,
        game: str,
        graph: Graph | Iterable[tuple[Hashable, Hashable]] = (),
        **fields: Any,
    ) -> None:
        if game not in _LINKS:
            raise Error(f"unknown game {game!r}; expected one of: {', '.join(_LINKS)}")
        self.game, self.fields = game, renamed(fields, lambda vertex: vertex)
        is_directed = _LINKS[game] in ("arcs", "order")
        if not isinstance(graph, nx.Graph):
            self.fields.update(renamed({"edges": [*graph, *fields.get("edges", ())]}, lambda v: v))
            graph = take_graph(self.fields, _empty_graph(is_directed, "edge-geography" in game))
        elif graph.is_directed() != is_directed:
            kind, method = (
                ("a directed", "directed") if is_directed else ("an undirected", "undirected")
            )
            raise Error(f"{game} is played on {kind} graph; graph.to_{method}() makes one")
        elif "edges" in fields or "vertices" in fields:
            raise TypeError("give a graph, or `vertices` and `edges`, but not both")
        self.graph = graph
        members = [vertex for members in self.sets for vertex in members if vertex not in graph]
        if members:
            self.graph = graph.copy()
            self.graph.add_nodes_from(members)

    @classmethod
    def read(cls, path: Path, game: str | None = None, **fields: Any) -> Self:
        """The board in a board file, DOT, node-link JSON, an edge list or graph6.

        `game`, `start` and the other fields complete a file that lacks them, and replace its own.
        Vertices that come from a file are strings.
        """
        fields = renamed(fields, str)
        text = _native.read_board(path, game, fields.get("start"), fields.get("tokens"))
        return cls(**{**_without_format(text), **fields})

    @property
    def start(self) -> Any:
        """The shared token's vertex, or `None`."""
        return self.fields.get("start")

    @property
    def tokens(self) -> list[Any]:
        """The vertices of the first and the second player's tokens, in a game that has them."""
        return list(self.fields.get("tokens", ()))

    @property
    def sets(self) -> list[list[Any]]:
        """The sets of a positional game."""
        return list(self.fields.get("sets", ()))

    def expanded(self) -> "Board":
        """The same board, with its `copies`, `uncross` and `cells` written out in its graph."""
        file = self._file()
        return from_json(_native.board_file(file), file.names)

    def to_json(self) -> str:
        """The text of a board file."""
        return _native.board_file(self._file())

    def _file(self, names: Names | None = None) -> File:
        if self.game not in _LINKS:
            raise Error("this board is an instance of your own source, and has no rules")
        names = Names() if names is None else names
        fields = {"game": self.game, **of_graph(self.graph, names, self.fields)}
        if not fields["edges"] and (_LINKS[self.game] == "sets" or "lattice" in self.fields):
            del fields["edges"]
        fields |= renamed(self.fields, names.__getitem__)
        gadgets: dict[str, str] = {}
        copies = fields.get("copies", [])
        for use in copies + ([fields["uncross"]] if "uncross" in fields else []):
            if isinstance(gadget := use.get("role"), Gadget):
                if gadgets.setdefault(gadget.role, gadget.to_toml()) != gadget.to_toml():
                    raise Error(f"the board has two different gadgets of the role {gadget.role!r}")
                use["role"] = gadget.role
        ports = (vertex for copy in copies for vertex in copy["ports"].values())
        fields["vertices"] = list(dict.fromkeys([*fields["vertices"], *ports]))
        if not fields["vertices"] and "lattice" in fields:
            del fields["vertices"]
        return File(to_json(fields), names, list(gadgets.values()))

    def __repr__(self) -> str:
        fields = {"vertices": list(self.graph), "edges": list(self.graph.edges()), **self.fields}
        given = [f"{key}={value!r}" for key, value in fields.items() if value != []]
        return f"Board({', '.join([repr(self.game), *given])})"

    def _repr_svg_(self) -> str:
        drawing = self._drawing()
        return (drawing._file() if isinstance(drawing, Board) else File(to_json(drawing))).to_svg()

    def _drawing(self) -> "Board | Fields":
        """An instance of one's own source is drawn as a game with no moves."""
        if self.game in _LINKS:
            return self
        names = Names()
        shows = ["blue-token", "red-token"] if self.start is None else ["token"]
        pieces = zip(shows, self._pieces(), strict=False)
        marks = [{"show": show, "when": "", "vertex": names[vertex]} for show, vertex in pieces]
        fields = {"game": "rules", "facts": [""], "moves": [], "marks": marks}
        return fields | of_graph(self.graph, names, {}) | {"directed": self.graph.is_directed()}

    def _pieces(self) -> list[Hashable]:
        return self.tokens if self.start is None else [self.start]


def embed(board: Board, lattice: str, *, even: Iterable[tuple[Hashable, Hashable]] = ()) -> Board:
    """Lays a planar board of degree at most 3 into the "square", "hex" or "king" lattice.

    Each edge becomes a corridor of odd length, which passes the turn as the edge did, or of even
    length if it is in `even`. The vertices keep their names, and new cells are named as "3,4" is.
    """
    file = board._file()
    pairs = [file.names.each(edge) for edge in even]
    return from_json(_native.embed(file, lattice, pairs), file.names)


def from_json(text: str, names: Names | None = None) -> Board:
    """The board that the library wrote."""
    fields = _without_format(text)
    if fields["game"] in _LINKS:
        return Board(**renamed(fields, names.value) if names else fields)
    # A generated graph, whose game is the user's.
    board = Board.__new__(Board)
    board.game, board.fields = fields.pop("game"), renamed(fields, (names or Names()).value)
    board.graph = take_graph(board.fields, _empty_graph(board.game == "digraph", False))
    return board


def _without_format(text: str) -> Fields:
    fields: Mapping[str, Any] = json.loads(text)
    return {key: value for key, value in fields.items() if key != "format"}


def _empty_graph(is_directed: bool, keeps_parallel_edges: bool) -> Graph:
    if keeps_parallel_edges:
        return nx.MultiDiGraph() if is_directed else nx.MultiGraph()
    return nx.DiGraph() if is_directed else nx.Graph()
