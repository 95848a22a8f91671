"""The fields of a board file, with a user's values for names, and a networkx graph for its graph."""

import json
import numbers
from collections.abc import Callable, Container, Hashable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import networkx as nx

from ._circuit import gate_fields, graph_fields
from ._edges import has_repeats, parts
from ._names import Names, spelled
from ._native import Error
from ._values import both_readings, members, plain, rows

if TYPE_CHECKING:
    Graph: TypeAlias = nx.Graph[Any]
else:
    Graph = nx.Graph

Fields: TypeAlias = dict[str, Any]
Rename: TypeAlias = Callable[[Any], Hashable]

_LINKS = ("vertices", "edges", "sets", "copies")
"""The fields that say which vertices there are. The others refer to those."""


def taken(fields: Mapping[str, Any], is_directed: bool, graph: Graph | None = None) -> Fields:
    """A user's fields, beside any `graph`, with lists and dicts for whatever they came in."""
    links = {key: value for key, value in fields.items() if key in _LINKS}
    if links.get("edges") is not None:
        vertices, links["edges"] = parts(links["edges"], is_directed)
        if vertices:
            stated = renamed({"vertices": links.get("vertices")}, plain).get("vertices", [])
            links["vertices"] = list(dict.fromkeys([*stated, *vertices]))
    links = renamed(links, plain)
    others = {key: value for key, value in fields.items() if key not in _LINKS}
    return links | renamed(others, plain, vertices=_tuples_in(links) if graph is None else graph)


def _tuples_in(links: Fields) -> set[Hashable]:
    groups = [links.get("vertices", ()), *links.get("edges", ()), *links.get("sets", ())]
    return {vertex for group in groups for vertex in group if isinstance(vertex, tuple)}


def named(fields: Mapping[str, Any], names: Names, facts: Names | None = None) -> Fields:
    """Fields that were `taken`, with the library's names in them."""
    links = renamed({key: fields[key] for key in _LINKS if key in fields}, names.__getitem__)
    others = {key: value for key, value in fields.items() if key not in _LINKS}
    fact = plain if facts is None else facts.__getitem__
    return links | renamed(others, names.reference, fact=fact)


def renamed(
    fields: Mapping[str, Any],
    rename: Rename,
    *,
    fact: Rename = plain,
    vertices: Container[Hashable] = (),
) -> Fields:
    """The same fields, with `rename` applied to each vertex and move in them, and `fact` to facts.

    A tuple that is one of `vertices` is not taken for a list.
    """
    renamer, result = _Renamer(rename, fact, vertices), {}
    for key, value in fields.items():
        try:
            # Beside weights, the target is an arc's place, and no vertex.
            if key == "target" and "weights" in fields:
                result[key] = plain(value)
            elif value is not None:
                result[key] = renamer.field(key, value)
        except Error:
            raise
        except (TypeError, KeyError, AttributeError, ValueError) as error:
            raise Error(f"`{key}` is not as a board file has it: {error!r}") from error
    return result


@dataclass
class _Renamer:
    rename: Rename
    fact: Rename
    vertices: Container[Hashable]

    def field(self, key: str, value: Any) -> Any:
        match key:
            case "start" | "name" | "vertex" | "target":
                return self.rename(plain(value))
            case "vertices" | "true" | "false" | "path" | "stones":
                return self.each(key, value)
            case "tokens" | "edge":
                return self.pair(key, value)
            case "edges" | "sets":
                return [list(map(self.rename, members(link, key))) for link in rows(value, key)]
            case "goals" | "colours" | "colors":
                return {side: self.each(key, own) for side, own in dict(value).items()}
            case "positions":
                return {self.rename(at): members(point, key) for at, point in dict(value).items()}
            case "ports":
                return {port: self.rename(plain(at)) for port, at in dict(value).items()}
            case "bends" | "groups" | "copies":
                return [self.entry(each, kept="name") for each in rows(value, key)]
            case "moves" | "endings" | "marks":
                return [self.entry(each) for each in rows(value, key)]
            case "gates":
                return gate_fields(value)
            case "uncross":
                edges = parts(value["edges"], is_directed=False).edges
                return self.entry({**value, "edges": edges})
            case "legend":
                legend = value if isinstance(value, Mapping) else {"variables": value}
                return {part: self.of_legend(part, each) for part, each in legend.items()}
            case "harmless":
                # Only a list is a pair of moves: a tuple may be one move's name.
                return [
                    self.each(key, move) if isinstance(move, list) else self.rename(move)
                    for move in members(value, key)
                ]
            case "facts" | "needs" | "forbids" | "removes" | "adds":
                return [self.fact(each) for each in members(value, key)]
            case "when" | "unless":
                return self.fact(plain(value))
            case "cells":
                return ["".join(row) for row in members(value, key)]
            case "players" | "at" | "weights":
                return members(value, key)
            case "through":
                return [members(point, key) for point in rows(value, key)]
        return plain(value)

    def of_legend(self, part: str, value: Any) -> Any:
        match part:
            case "variables":
                return [self.entry(each, "name") for each in rows(value, "legend")]
            case "gates" | "tracks":
                return {spelled(gate): self.each(part, own) for gate, own in dict(value).items()}
            case "wires":
                return {spelled(wire): self.rename(plain(at)) for wire, at in dict(value).items()}
        return value

    def entry(self, entry: Mapping[str, Any], kept: str | None = None) -> Fields:
        """An object inside a field. The key that is `kept` holds no vertex or move."""
        return {
            key: value if key == kept else self.field(key, value)
            for key, value in entry.items()
            if value is not None
        }

    def each(self, key: str, values: Any) -> list[Hashable]:
        if isinstance(values, tuple) and values in self.vertices:
            raise both_readings(key, values, "vertex")
        return [self.rename(value) for value in members(values, key)]

    def pair(self, key: str, value: Any) -> list[Hashable] | int:
        if key == "edge" and isinstance(value, numbers.Integral):
            return int(value)
        if key == "tokens" and isinstance(value, (set, frozenset, Mapping)):
            raise Error("`tokens` is a list: the first player's vertex, and then the second's")
        return [self.rename(end) for end in members(value, key)]


def _y_sign(fields: Mapping[str, Any]) -> int:
    """In networkx y grows upwards, and in a board file downwards. A lattice's cells stay as they are."""
    return 1 if "lattice" in fields else -1


def of_graph(graph: Graph, names: Names, others: Mapping[str, Any]) -> Fields:
    """The fields that a graph gives, on a board that has these `others`."""
    fields: Fields = {
        "vertices": names.each(graph),
        "edges": [(names[one], names[other]) for one, other in graph.edges()],
    }
    placed = {names[vertex]: pos for vertex, pos in nx.get_node_attributes(graph, "pos").items()}
    try:
        positions = {
            name: (float(x), _y_sign(others) * float(y)) for name, (x, y) in placed.items()
        }
    except (TypeError, ValueError) as error:
        raise Error(f"a vertex's `pos` must be two numbers: {error}") from error
    # networkx hands a graph's attributes on to its subgraphs, and to its relabelled copies.
    groups = [
        {**group, "vertices": inside}
        for group in graph.graph.get("groups", ())
        if (inside := [names[vertex] for vertex in group["vertices"] if vertex in graph])
    ]
    drawing = {"positions": positions, "groups": groups}
    return fields | {key: value for key, value in drawing.items() if value}


def take_graph(fields: Fields, is_directed: bool, is_multigraph: bool = False) -> Graph:
    """Moves the fields that `of_graph` writes into a graph: a multigraph, if an edge is repeated."""
    if "gates" in fields and not {"vertices", "edges"} & set(fields):
        fields |= graph_fields(fields["gates"])
    edges = fields.pop("edges", [])
    graph: Graph
    try:
        if is_multigraph or has_repeats(edges, is_directed):
            graph = nx.MultiDiGraph() if is_directed else nx.MultiGraph()
        else:
            graph = nx.DiGraph() if is_directed else nx.Graph()
        graph.add_nodes_from(dict.fromkeys(fields.pop("vertices", ())))
        graph.add_edges_from(map(tuple, edges))
    except (TypeError, ValueError) as error:
        raise Error(f"a vertex is a hashable value other than None: {error}") from error
    if "lattice" in fields and not graph:
        graph.add_nodes_from(fields.get("positions", ()))
    # What names any other vertex, such as a gadget's, stays for the library to read.
    if all(vertex in graph for vertex in fields.get("positions", ())):
        for vertex, (x, y) in fields.pop("positions", {}).items():
            graph.nodes[vertex]["pos"] = (x, _y_sign(fields) * y)
    groups = fields.get("groups", ())
    if groups and all(vertex in graph for group in groups for vertex in group["vertices"]):
        graph.graph["groups"] = fields.pop("groups")
    return graph


def to_json(fields: Mapping[str, Any]) -> str:
    try:
        return json.dumps(fields, default=_json_value, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Error(f"this cannot be written as a board file: {error}") from error


def _json_value(value: object) -> object:
    """The numbers and arrays of NumPy and Sage."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value)
    raise TypeError(f"{value!r} is no JSON value")
