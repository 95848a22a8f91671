"""A board of a shipped game."""

import json
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

import networkx as nx

from . import _arcs, _native
from ._circuit import Gate
from ._edges import edges_in, refuse_other_kind
from ._fields import Fields, Graph, named, of_graph, renamed, take_graph, taken, to_json
from ._flags import Path
from ._gadget import Gadget
from ._names import Names, spelled
from ._native import Error
from ._values import members, plain

_LINKS = _native.games()


@dataclass
class File:
    """A board as the native module reads it, and the values that its names stand for."""

    text: str
    names: Names = field(default_factory=Names)
    gadgets: list[str] = field(default_factory=list)
    tested: tuple[list[tuple[str, bool]], str | None] | None = None
    """The assumptions of the copies that `stamp` made, and the first that is broken."""

    @classmethod
    def of(cls, fields: Fields, names: Names) -> Self:
        """Takes each `Gadget` out of fields that are `named`, and leaves its role."""
        gadgets: dict[str, str] = {}
        for use in [*fields.get("copies", ()), fields.get("uncross", {})]:
            if isinstance(gadget := use.get("role"), Gadget):
                if gadgets.setdefault(gadget.role, gadget.to_toml()) != gadget.to_toml():
                    raise Error(f"the board has two different gadgets of the role {gadget.role!r}")
                use["role"] = gadget.role
        return cls(to_json(fields), names, list(gadgets.values()))

    @classmethod
    def of_dict(cls, board: Mapping[str, Any], shared: Names | None = None) -> Self:
        """A `dict` in the form of a board file. Its names go into `shared`, if that is given."""
        if "nodes" in board:
            # networkx's node-link form, which the library reads too.
            return cls(to_json(dict(board)))
        fields, names, facts = dict_taken(board), Names(), Names()
        written = named(fields, names, facts)
        names.refuse_namesakes()
        facts.refuse_namesakes()
        if shared is not None:
            written, names = named(fields, shared, facts), shared
        return cls.of(written, names)

    def line_of(self, line: Iterable[str]) -> list[Hashable]:
        return [self.names.value(name) for name in line]

    def names_of(self, line: Iterable[Hashable]) -> list[str]:
        return [self.names.reference(move) for move in members(line, "line")]

    def to_svg(self) -> str:
        return _native.Exhibit.of_game(self, []).render("svg", [])


class Board:
    """A board of a shipped game, on a networkx graph whose vertices are any hashable values.

    >>> board = Board("undirected-vertex-geography", nx.path_graph(3), start=0)
    >>> board.start, list(board.graph.edges)
    (0, [(0, 1), (1, 2)])

    `graph` may also be any iterable or array of edges, whose keys and weights are ignored; a mapping
    from each vertex to its neighbours; or an adjacency matrix. The other keywords are the fields of
    a board file, such as `start`, `tokens`, `sets`, `misere`, `legend` and `copies`, with your own
    vertices in them. In `copies` and `uncross`, a `role` may be a `Gadget`. A vertex's `pos` places
    it in pictures.

    Repeated edges are kept, in a multigraph. A board that your reduction is given, or that `reduce`
    builds, has a multigraph in edge geography, and where "ncl" or a circuit repeats an edge. In
    other games repeats change nothing.

    In "ncl", `weights` and `target` go by the order of the edges as you give them, and become the arcs'
    attributes `weight` and `is_target`. A graph may bring those itself.

    A circuit is `Board("circuit", gates=[…])`, with a `Gate`, a tuple or a `dict` for each gate.
    """

    game: str
    """A name from `reductio list`."""
    graph: Graph
    """The vertices and edges."""
    fields: Fields
    """The other fields of the board's file."""

    def __init__(
        self, game: str, graph: Graph | Iterable[Any] | None = None, **fields: Any
    ) -> None:
        if game not in _LINKS:
            raise Error(f"unknown game {game!r}; expected one of: {', '.join(_LINKS)}")
        self.game, is_directed = game, _is_directed(game)
        of_arcs = _taken_for_arcs(game, fields)
        if isinstance(graph, nx.Graph):
            refuse_other_kind(graph, is_directed, game)
            if "edges" in fields or "vertices" in fields:
                raise TypeError("give a graph, or `vertices` and `edges`, but not both")
            self.graph, self.fields = graph, taken(fields, is_directed, graph)
            if any(each is not None for each in of_arcs):
                self.graph = graph.copy()
                _arcs.label(self.graph, list(graph.edges()), *of_arcs)
        else:
            if graph is not None and "edges" in fields:
                raise TypeError("give the edges as `graph` or as `edges`, but not as both")
            self.fields = taken({"edges": graph, **fields}, is_directed)
            names_its_vertices = graph is None and not {"vertices", "cells"} & set(self.fields)
            self._take_graph(of_arcs)
            if names_its_vertices:
                self.graph.add_nodes_from(self._vertices_of_pieces())
        missing = [vertex for each in self.sets for vertex in each if vertex not in self.graph]
        if missing:
            self.graph = self.graph.copy()
            self.graph.add_nodes_from(dict.fromkeys(missing))

    def _take_graph(self, of_arcs: list[Any]) -> None:
        arcs = self.fields.get("edges", [])
        self.graph = take_graph(self.fields, _is_directed(self.game), "edge-geography" in self.game)
        if of_arcs:
            _arcs.label(self.graph, arcs, *of_arcs)

    def _vertices_of_pieces(self) -> list[Hashable]:
        """In a file with no list of vertices, a piece adds the one that it stands on."""
        sides = [self.fields.get(key, {}) for key in ("goals", "colours", "colors")]
        owned = [vertex for side in sides for own in side.values() for vertex in own]
        owned += [*self.stones, *([self.target] if "target" in self.fields else [])]
        known = set(map(spelled, self.graph))
        return [vertex for vertex in [*self._pieces(), *owned] if spelled(vertex) not in known]

    @classmethod
    def read(
        cls,
        path: Path,
        game: str | None = None,
        *,
        format: Literal["json", "dot", "nauty", "csv", "edges", "adjacency"] | None = None,
        heading: bool | None = None,
        **fields: Any,
    ) -> Self:
        """The board in a board file, DOT, node-link JSON, CSV, an edge or adjacency list, or graph6.

        Its format is `format`, or else that of its extension. `heading` says whether the first row
        of a table names its columns. `game`, `start` and the other fields complete a file that lacks
        them, and replace its own. Vertices that come from a file are strings.
        """
        fields = renamed(fields, str)
        given = {"game": game, "format": format, "heading": plain(heading)}
        given |= {key: fields.get(key) for key in ("start", "tokens")}
        given |= {"stones": fields.get("stones", []), "target": fields.pop("target", None)}
        given |= {side: fields.get("goals", {}).get(side, []) for side in ("blue", "red")}
        return cls(**(_without_format(_native.read_board(path, given)) | fields))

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

    @property
    def stones(self) -> list[Any]:
        """The vertices with a stone, in sliding tokens."""
        return list(self.fields.get("stones", ()))

    @property
    def weights(self) -> list[int]:
        """In "ncl", the weight of each of `graph.edges`."""
        return _arcs.weights_of(self.graph) if self.game == "ncl" else []

    @property
    def target(self) -> Any:
        """The vertex to bring a stone to or, in "ncl", the place in `graph.edges` of the arc to turn."""
        return _arcs.target_of(self.graph) if self.game == "ncl" else self.fields.get("target")

    @property
    def gates(self) -> list[Gate]:
        """The gates of a circuit. Those of a generated one come in the order of the signals."""
        return [
            Gate(gate["name"], gate["kind"], tuple(gate["inputs"]), tuple(gate["outputs"]))
            for gate in self.fields.get("gates", ())
        ]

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
        fields |= named(self.fields, names)
        if self.game == "ncl":
            fields |= {"weights": self.weights, "target": self.target}
        ports = (at for copy in fields.get("copies", ()) for at in copy.get("ports", {}).values())
        fields["vertices"] = list(dict.fromkeys([*fields["vertices"], *ports]))
        if not fields["vertices"] and "lattice" in fields:
            del fields["vertices"]
        if "gates" in fields:
            fields = {key: fields[key] for key in fields if key not in ("vertices", "edges")}
        return File.of(fields, names)

    def __repr__(self) -> str:
        graph = {"vertices": list(self.graph), "edges": list(self.graph.edges())}
        fields = self.fields if "gates" in self.fields else {**graph, **self.fields}
        if self.game == "ncl":
            weights = [data.get("weight") for *_, data in self.graph.edges(data=True)]
            fields |= {"weights": weights, "target": self.target}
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


def embed(board: Board, lattice: str, *, even: Iterable[Any] = ()) -> Board:
    """Lays a planar board of degree at most 3 into the "square", "hex" or "king" lattice.

    The game is edge geography, vertex geography under normal play, or Slime Trail. In any other,
    corridors can change the winner, so it is an error.

    Each edge becomes a corridor of odd length, which passes the turn as the edge did. One that is in
    `even` gets an even length, and plays as if it had been subdivided once. The vertices keep their
    names, and new cells are named as "3,4" is.
    """
    file = board._file()
    pairs = [file.names.each(edge) for edge in edges_in(board.graph, even)]
    return from_json(_native.embed(file, lattice, pairs), file.names)


def from_json(text: str, names: Names | None = None) -> Board:
    """The board that the library wrote. Its game may be the user's, as that of a generated graph is."""
    board = Board.__new__(Board)
    fields = _without_format(text)
    board.game, board.fields = fields.pop("game"), renamed(fields, names.value) if names else fields
    in_sets = (vertex for each in board.sets for vertex in each)
    board._take_graph(_taken_for_arcs(board.game, board.fields))
    board.graph.add_nodes_from(dict.fromkeys(in_sets))
    return board


def as_given(board: Board) -> Board:
    """The board as a reduction gets it: without the repeated edges that its game cannot tell apart."""
    counts_repeats = "edge-geography" in board.game or board.game in ("circuit", "ncl")
    if board.game in _LINKS and not counts_repeats and board.graph.is_multigraph():
        board.graph = (
            nx.DiGraph(board.graph) if board.graph.is_directed() else nx.Graph(board.graph)
        )
    return board


def dict_taken(board: Mapping[str, Any]) -> Fields:
    """A `dict` in the form of a board file, with lists and dicts for its collections."""
    return taken(board, bool(board.get("directed")) or _is_directed(str(board.get("game"))))


def _taken_for_arcs(game: str, fields: Fields) -> list[Any]:
    return [fields.pop(key, None) for key in ("weights", "target") if game == "ncl"]


def _is_directed(game: str) -> bool:
    return game == "digraph" or _LINKS.get(game) in ("arcs", "order", "wires")


def _without_format(text: str) -> Fields:
    fields: Mapping[str, Any] = json.loads(text)
    return {key: value for key, value in fields.items() if key != "format"}
