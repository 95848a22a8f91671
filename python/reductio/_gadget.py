"""Gadgets, and stamping a copy of one into a graph."""

import functools
import json
from collections.abc import Hashable, Iterable, Mapping
from contextvars import ContextVar
from typing import Any, Self, TypeAlias

from . import _native
from ._edges import edges_in, has_repeats
from ._fields import Graph, of_graph, renamed, take_graph, to_json
from ._flags import Path, parse_file
from ._names import Names
from ._native import Error
from ._values import listed, plain

REPLACEMENTS: ContextVar[Iterable[str]] = ContextVar("replacements", default=())
"""The files of the gadgets that the running check puts in place of others of their roles."""


class Gadget:
    """A gadget, from the text of its file.

    >>> Gadget.shipped("arc").ports
    ['tail', 'head']
    """

    role: str
    """The job that it does."""
    ports: list[str]
    """The vertices at which it is joined to a board."""

    def __init__(self, text: str) -> None:
        self.role, self.ports = _native.read_gadget(text)
        self._text = text

    @classmethod
    def read(cls, path: Path) -> Self:
        """The gadget in a file."""
        return parse_file(path, cls)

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


def as_gadget(gadget: GadgetLike) -> Gadget:
    """A string is a shipped role, unless it is the path of a `.toml` file."""
    if isinstance(gadget, Gadget):
        return gadget
    if isinstance(gadget, str) and not gadget.endswith(".toml"):
        return Gadget.shipped(gadget)
    return Gadget.read(gadget)


def gadget_files(gadgets: GadgetLike | Iterable[GadgetLike] | None) -> list[str]:
    return [as_gadget(gadget).to_toml() for gadget in listed(gadgets)]


@functools.lru_cache(maxsize=256)
def _parsed(text: str) -> Gadget:
    return Gadget(text)


def _in_use(gadget: GadgetLike) -> Gadget:
    replacements = {each.role: each for each in map(_parsed, REPLACEMENTS.get())}
    if isinstance(gadget, str) and gadget in replacements:
        return replacements[gadget]
    gadget = as_gadget(gadget)
    return replacements.get(gadget.role, gadget)


def stamp(graph: Graph, gadget: GadgetLike, name: str, ports: Mapping[str, Hashable]) -> None:
    """Adds a copy of a gadget to a networkx graph, for a game of your own.

    Each port is the same vertex as the one that `ports` names; any other vertex `v` becomes
    `"name.v"`. The copy is a group in pictures and reports. Inside `check(gadget=…)`, `mutate`,
    `repair` and `find`, their gadget of that role is stamped in its place.

    For a shipped game, prefer `Board(copies=…)`, which also tests the gadget's assumptions.
    """
    ports = {port: plain(vertex) for port, vertex in dict(ports).items()}
    fields = json.loads(
        _native.copy_of(_in_use(gadget).to_toml(), name, list(ports), graph.is_directed())
    )
    [group] = fields["groups"]
    for vertex in group["vertices"]:
        if vertex in graph:
            raise Error(f"the graph has a vertex {vertex!r} already: give each copy its own name")
    if not graph.is_multigraph() and has_repeats(fields["edges"], graph.is_directed()):
        raise Error("the gadget has parallel edges, which only a multigraph can hold")
    copy = renamed(fields, lambda vertex: ports.get(vertex, vertex))
    graph.add_nodes_from(copy["vertices"])
    graph.add_edges_from(map(tuple, copy["edges"]))
    # A new list, since copies of the graph share the old one.
    graph.graph["groups"] = [*graph.graph.get("groups", ()), group]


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
