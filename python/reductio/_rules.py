"""A game as facts and moves, which is solved at native speed."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

import networkx as nx

from . import _native
from ._board import File
from ._fields import Fields, Graph, named, of_graph, taken, to_json
from ._names import Names
from ._native import Error
from ._values import both_readings, members, plain, rows


class Rules:
    """A game whose position is a set of true facts, and a mover. A fact is any hashable value.

    >>> rules = Rules(facts=["a", "b"])
    >>> rules.move("take a", needs=["a"], removes=["a"])
    >>> rules.move("take both", needs=["a", "b"], removes=["a", "b"])

    `facts` are true at the start, when the first player moves. `stuck` is the winner where the
    mover has no move: "opponent" (normal play), "mover" (misère), "first", "second" or "tie".
    `endless` is the result of play that goes on for ever: "first", "second" or "tie". Without it,
    a position that repeats is an error.

    `graph` is a networkx graph for pictures and structural claims. The other keywords are the
    fields of a board file, such as `legend`, `players` and `positions`.
    """

    def __init__(
        self,
        facts: Iterable[Hashable] = (),
        *,
        stuck: str = "opponent",
        endless: str | None = None,
        graph: Graph | None = None,
        **fields: Any,
    ) -> None:
        if graph is not None and not isinstance(graph, nx.Graph):
            raise TypeError(f"`graph` must be a networkx graph, not {type(graph).__name__}")
        self.graph = graph
        self._facts, self._names = Names(), Names()
        self._tuples: list[tuple[str, Hashable]] = []
        self._lists: dict[str, list[Any]] = {"moves": [], "endings": [], "marks": []}
        self._lists["facts"] = self._listed(facts=facts).get("facts", [])
        adders: dict[str, Callable[..., None]] = {
            "moves": self.move,
            "endings": self.ending,
            "marks": self.mark,
        }
        entries = {key: rows(fields.pop(key), key) for key in adders if key in fields}
        self._fields = {"stuck": stuck, **taken(fields, bool(fields.get("directed")), graph)}
        if endless is not None:
            self._fields["endless"] = endless
        for key, listed in entries.items():
            for entry in listed:
                adders[key](**entry)

    def move(
        self,
        name: Hashable,
        *,
        by: str = "either",
        needs: Iterable[Hashable] = (),
        forbids: Iterable[Hashable] = (),
        removes: Iterable[Hashable] = (),
        adds: Iterable[Hashable] = (),
        again: bool = False,
        vertex: Hashable | None = None,
        edge: tuple[Hashable, ...] | None = None,
        path: Iterable[Hashable] = (),
    ) -> None:
        """Adds a move for "first", "second" or "either" player.

        It is legal while all of `needs` are true and all of `forbids` false. It `removes` facts and
        then `adds` some; with `again`, the same player moves next. Two moves that are legal at once
        need different names. In the playground it is clicked at its `vertex` or `edge`, or else at
        the vertex of its name. In a multigraph, an `edge` may have its key. Pictures draw it
        as an arrow through the vertices of its `path`.
        """
        move: Fields = {"name": self._names[plain(name)], "by": by, "again": bool(again)}
        if vertices := members(path, "path"):
            move["path"] = self._names.each(vertices)
        facts = self._listed(needs=needs, forbids=forbids, removes=removes, adds=adds)
        self._lists["moves"].append(move | facts | self._spot(vertex, edge))

    def ending(
        self, *, needs: Iterable[Hashable] = (), forbids: Iterable[Hashable] = (), winner: str
    ) -> None:
        """Ends the game once `needs` are true and `forbids` false. The first that holds counts.

        The `winner` is "first", "second", "tie", "mover" or "opponent".
        """
        facts = self._listed(needs=needs, forbids=forbids)
        self._lists["endings"].append({"winner": winner, **facts})

    def mark(
        self,
        show: str,
        *,
        label: object = None,
        when: Hashable | None = None,
        unless: Hashable | None = None,
        vertex: Hashable | None = None,
        edge: tuple[Hashable, ...] | None = None,
    ) -> None:
        """Shows a mark on a `vertex` or an `edge` of the graph, `when` or `unless` a fact is true.

        With neither, it always shows. The marks are "black" and "white" stones, "text" with a
        `label`, "deleted", "blue", "red", "token", "blue-token", "red-token", "blue-goal",
        "red-goal", and "reversed" for an arc. Blue is the first player.
        """
        facts = {"when": when, "unless": unless}
        given = {key: self._facts[plain(fact)] for key, fact in facts.items() if fact is not None}
        if label is not None:
            given["label"] = str(label)
        self._lists["marks"].append({"show": show, **given, **self._spot(vertex, edge)})

    def to_json(self) -> str:
        """The text of a board file."""
        return _native.board_file(self._file())

    def _listed(self, **lists: Iterable[Hashable]) -> dict[str, list[str]]:
        listed = {}
        for key, facts in lists.items():
            if isinstance(facts, (tuple, frozenset)):
                if not facts:
                    continue
                self._tuples.append((key, facts))
            listed[key] = self._facts.each(members(facts, key))
        return listed

    def _spot(self, vertex: Hashable | None, edge: Any) -> Fields:
        spot: Fields = {} if vertex is None else {"vertex": self._names[plain(vertex)]}
        if edge is None:
            return spot
        if isinstance(edge := plain(edge), int):
            return spot | {"edge": edge}
        ends = members(edge, "edge")
        is_keyed = self.graph is not None and self.graph.is_multigraph() and len(ends) > 2
        if is_keyed and isinstance(ends[2], Hashable):
            return spot | {"edge": tuple(ends[:3])}
        return spot | {"edge": self._names.each(ends[:2] if len(ends) == 3 else ends)}

    def _file(self) -> File:
        for key, facts in self._tuples:
            if facts in self._facts:
                raise both_readings(key, facts, "fact")
        fields: Fields = {"game": "rules", **self._lists}
        if self.graph is not None:
            fields["directed"] = self.graph.is_directed()
            fields |= of_graph(self.graph, self._names, self._fields)
        if isinstance(self.graph, nx.MultiGraph):
            fields |= {key: _numbered(fields[key], self.graph) for key in ("moves", "marks")}
        return File(to_json(fields | named(self._fields, self._names)), self._names)

    def __repr__(self) -> str:
        counts = f"{len(self._facts)} facts and {len(self._lists['moves'])} moves"
        return f"<{type(self).__name__} with {counts}>"

    def _repr_svg_(self) -> str | None:
        return None if self.graph is None else self._file().to_svg()


def _numbered(entries: list[Fields], graph: "nx.MultiGraph[Any]") -> list[Fields]:
    """A file tells parallel edges apart by their places, where networkx has keys."""
    places = {edge: place for place, edge in enumerate(graph.edges(keys=True))}
    if not graph.is_directed():
        places |= {(v, u, key): place for (u, v, key), place in places.items()}
    numbered = []
    for entry in entries:
        if isinstance(edge := entry.get("edge"), tuple):
            if edge not in places:
                raise Error(f"the graph has no edge {edge!r}")
            entry = entry | {"edge": places[edge]}
        numbered.append(entry)
    return numbered
