"""The edges in whatever holds them: rows, views, adjacency mappings, matrices and data frames."""

import numbers
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import networkx as nx
from networkx.classes import reportviews as views

from ._native import Error
from ._values import members, plain

Edge: TypeAlias = tuple[Hashable, Hashable]

_VIEWS = (views.OutEdgeView, views.OutEdgeDataView)
_UNDIRECTED_VIEWS = (
    views.EdgeView,
    views.EdgeDataView,
    views.MultiEdgeView,
    views.MultiEdgeDataView,
)


class Parts(NamedTuple):
    """A graph as lists. Every repeat of an edge is kept."""

    vertices: list[Hashable]
    """All of them or, where only edges were given, none."""
    edges: list[Edge]


def parts(given: Any, is_directed: bool) -> Parts:
    if isinstance(given, nx.Graph):
        refuse_other_kind(given, is_directed, "the game")
        return Parts(list(given), list(given.edges()))
    if isinstance(given, (views.NodeView, views.NodeDataView)):
        raise Error("these are a graph's vertices, and not its edges: give them as vertices=")
    if isinstance(given, _UNDIRECTED_VIEWS) and is_directed:
        raise Error(
            "the game is directed, and an undirected graph's edge could be one arc or two: "
            "give list(edges) for one, or graph.to_directed() for two"
        )
    if isinstance(given, Mapping) and not isinstance(given, _VIEWS):
        return _of_mapping(given, is_directed)
    if hasattr(given, "columns"):
        return Parts([], _of_frame(given))
    if hasattr(given, "toarray"):
        return _of_matrix(given.toarray().tolist(), is_directed)
    is_array = hasattr(given, "dtype")
    rows = members(given, "edges")
    # A list of tuples, or of pairs, is how edges are always written.
    may_be_matrix = is_array or (len(rows) > 2 and all(type(row) is list for row in rows))
    if may_be_matrix and _is_square(rows):
        if len(rows) not in (2, 3):
            return _of_matrix(rows, is_directed)
        _refuse_small_matrix(rows)
    return Parts([], _of_rows(rows, is_directed))


def refuse_other_kind(graph: "nx.Graph[Any]", is_directed: bool, game: str) -> None:
    if graph.is_directed() != is_directed:
        kind = "a directed" if is_directed else "an undirected"
        method = "to_directed" if is_directed else "to_undirected"
        raise Error(f"{game} is played on {kind} graph; graph.{method}() makes one")


def edges_in(graph: "nx.Graph[Any]", given: Any) -> list[Edge]:
    """Some of a graph's edges. The library takes a pair for all the edges that join it."""
    rows = members(given, "edges")
    edges = _of_rows(rows, graph.is_directed())
    if graph.is_multigraph():
        keyed = Counter(
            unoriented(edge, graph.is_directed())
            for edge, row in zip(edges, rows, strict=True)
            if len(row) > 2
        )
        for edge in edges:
            if 0 < keyed[unoriented(edge, graph.is_directed())] < graph.number_of_edges(*edge):
                raise Error(f"parallel edges go together: give all that join {edge!r}, or none")
    return edges


def unoriented(edge: Sequence[Hashable], is_directed: bool) -> Hashable:
    """What an edge has in common with its repeats."""
    return tuple(edge) if is_directed else frozenset(edge)


def has_repeats(edges: Sequence[Sequence[Hashable]], is_directed: bool) -> bool:
    return len({unoriented(edge, is_directed) for edge in edges}) < len(edges)


def _of_rows(rows: Iterable[Any], is_directed: bool) -> list[Edge]:
    """As in networkx, two ends may be followed by a key, a weight or a dict of attributes."""
    edges: list[Edge] = []
    labelled = []
    for given in rows:
        if isinstance(given, (str, Mapping)) or not isinstance(given, Iterable):
            raise Error(f"an edge is a pair of vertices, not {given!r}")
        row = members(given, "edges")
        if isinstance(given, (set, frozenset)) and is_directed:
            raise Error(f"the edge {given!r} could point either way: give it as (tail, head)")
        most = 2 if isinstance(given, (set, frozenset)) else 3
        has_attributes = len(row) == 4 and isinstance(row[3], Mapping)
        if not (2 <= len(row) <= most or has_attributes):
            raise Error(f"an edge is a pair of vertices, and perhaps a weight, not {given!r}")
        edges.append((row[0], row[1]))
        if len(row) == 3 and isinstance(row[2], (str, tuple)):
            labelled.append(row)
    ends = {end for edge in edges for end in edge} if labelled else set()
    for row in labelled:
        if row[2] in ends:
            raise Error(
                f"{tuple(row)!r} could be a path of three vertices, or an edge and its label: "
                "give pairs"
            )
    return edges


def _of_mapping(given: Mapping[Any, Any], is_directed: bool) -> Parts:
    are_pairs = all(isinstance(key, (tuple, frozenset)) and len(key) == 2 for key in given)
    if isinstance(given, Counter):
        return Parts([], _of_rows(given.elements(), is_directed))
    if are_pairs and all(isinstance(value, numbers.Number) for value in given.values()):
        return Parts([], _of_rows(members(given, "edges"), is_directed))
    if are_pairs and type(given) is dict and all(map(_could_be_attributes, given.values())):
        raise Error(
            "the dict could go from vertices to their neighbours, or from edges to their "
            "attributes: give nx.from_dict_of_dicts(…) for the one, or its .keys() for the other"
        )
    vertices = dict.fromkeys(given)
    edges: list[Edge] = []
    # An undirected edge may be listed at one end, or at both.
    unmatched: Counter[Edge] = Counter()
    for vertex, around in given.items():
        if isinstance(around, (tuple, frozenset)) and around in given:
            raise Error(
                f"{around!r} could be one neighbour of {vertex!r}, or several: give them as a list"
            )
        for neighbour in _neighbours(vertex, around):
            vertices.setdefault(neighbour)
            if not is_directed and neighbour != vertex and unmatched[neighbour, vertex]:
                unmatched[neighbour, vertex] -= 1
            else:
                unmatched[vertex, neighbour] += 1
                edges.append((vertex, neighbour))
    return Parts(list(vertices), edges)


def _could_be_attributes(value: object) -> bool:
    return isinstance(value, Mapping) and all(isinstance(key, str) for key in value)


def _neighbours(vertex: Hashable, around: Any) -> list[Hashable]:
    """Each once for every edge. A multigraph maps a neighbour to the attributes of each key."""
    if not isinstance(around, Mapping):
        return members(around, f"edges[{vertex!r}]")
    neighbours: list[Hashable] = []
    for neighbour in members(around, f"edges[{vertex!r}]"):
        data = around[neighbour]
        keys = list(data.values()) if isinstance(data, Mapping) else []
        is_keyed = keys and all(isinstance(each, Mapping) for each in keys)
        neighbours += [neighbour] * (len(keys) if is_keyed else 1)
    return neighbours


def _of_frame(frame: Any) -> list[Edge]:
    if not {"source", "target"} <= set(frame.columns):
        raise Error(
            "a data frame with no columns `source` and `target` could list edges or be an adjacency "
            "matrix: give nx.from_pandas_edgelist(…) or nx.from_pandas_adjacency(…)"
        )
    return list(zip(plain(frame["source"]), plain(frame["target"]), strict=True))


def _is_square(rows: Sequence[Any]) -> bool:
    return all(
        isinstance(row, (list, tuple))
        and len(row) == len(rows)
        and all(isinstance(entry, numbers.Number) for entry in row)
        for row in rows
    )


def _refuse_small_matrix(rows: Sequence[Sequence[float]]) -> None:
    is_binary = all(entry in (0, 1) for row in rows for entry in row)
    if is_binary or not any(row[place] for place, row in enumerate(rows)):
        raise Error(
            f"this {len(rows)}×{len(rows)} array could be an adjacency matrix, or have an edge in "
            "each row: give nx.from_numpy_array(array) for the one, or map(tuple, array) for the other"
        )


def _of_matrix(rows: Sequence[Sequence[float]], is_directed: bool) -> Parts:
    if not _is_square(rows):
        raise Error("an adjacency matrix must be square")
    for entry in {entry for row in rows for entry in row} - {0, 1}:
        raise Error(
            f"the {entry} in the adjacency matrix could be a weight, or a number of parallel edges: "
            "give nx.from_numpy_array(…), which can read it either way"
        )
    neighbours = {u: [v for v, entry in enumerate(row) if entry] for u, row in enumerate(rows)}
    return _of_mapping(neighbours, is_directed)
