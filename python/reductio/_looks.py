"""How the positions of a `Game` look: the graphs that it gives, as marks on the first of them."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, NamedTuple

import networkx as nx

from ._fields import Graph
from ._native import Error
from ._rules import Rules
from ._values import listed


class Mark(NamedTuple):
    is_on_edge: bool
    place: int
    show: str
    label: str | None = None


class Looks:
    """`board` is the text of a board file with the first graph, in the order of its nodes and edges."""

    def __init__(self, look: Callable[[Any], Graph | None], first: Graph) -> None:
        self._look, self._first = look, _checked(first)
        fields = {key: first.graph[key] for key in ("lattice", "players") if key in first.graph}
        self.board = Rules(graph=first, **fields)._file().text
        self._places = {vertex: place for place, vertex in enumerate(first)}
        self._edges = list(first.edges)

    def marks(self, position: Any) -> list[Mark]:
        graph = _checked(self._look(position))
        marks: list[Mark] = []
        for vertex in graph:
            if vertex not in self._places:
                raise Error(f"`look` gave the node {vertex!r}, which the graph of `start` lacks")
        for vertex, place in self._places.items():
            marks += _stated(False, place, graph.nodes.get(vertex))
        kept = 0
        for place, edge in enumerate(self._edges):
            turned = (edge[1], edge[0], *edge[2:])
            if (
                not graph.has_edge(*edge)
                and graph.has_edge(*turned)
                and turned not in self._first.edges
            ):
                marks.append(Mark(True, place, "reversed"))
                edge = turned
            if graph.has_edge(*edge):
                kept += 1
                marks += _stated(True, place, graph.edges[edge])
            elif edge[0] in graph and edge[1] in graph:
                marks.append(Mark(True, place, "deleted"))
        if kept < graph.number_of_edges():
            raise Error("`look` gave an edge that the graph of `start` lacks")
        return marks

    def vertices(self, move: Hashable) -> list[int]:
        """The place of the node that a move is named after, or those of a tuple of nodes."""
        if move in self._places:
            return [self._places[move]]
        if isinstance(move, tuple) and all(vertex in self._places for vertex in move):
            return [self._places[vertex] for vertex in move]
        return []


def _checked(graph: Graph | None) -> Graph:
    if not isinstance(graph, nx.Graph):
        raise TypeError(f"`look` must give a networkx graph, not {type(graph).__name__}")
    return graph


def _stated(is_on_edge: bool, place: int, attributes: Mapping[str, Any] | None) -> Iterator[Mark]:
    if attributes is None:
        yield Mark(is_on_edge, place, "deleted")
        return
    for show in listed(attributes.get("show")):
        yield Mark(is_on_edge, place, show)
    if attributes.get("label") is not None:
        yield Mark(is_on_edge, place, "text", str(attributes["label"]))
