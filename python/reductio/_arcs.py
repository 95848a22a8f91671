"""The weights and the target of "ncl".

A file gives them by an arc's place in a list. A networkx graph keeps no such order, so there they are
the attributes `weight` and `is_target` of the arcs.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from typing import Any

from ._fields import Fields, Graph
from ._native import Error
from ._values import members, plain


def label(graph: Graph, arcs: Sequence[Sequence[Hashable]], weights: Any, target: Any) -> None:
    """`arcs` are the graph's, in the order to which `weights` and `target` refer."""
    parallel: dict[Hashable, deque[Fields]] = defaultdict(deque)
    for tail, head, attributes in graph.edges(data=True):
        parallel[tail, head].append(attributes)
    listed = [parallel[tuple(arc)].popleft() for arc in arcs]
    if weights is not None:
        if isinstance(weights, dict):
            raise Error("`weights` is a list, in the order of the edges")
        weights = members(weights, "weights")
        if len(weights) != len(arcs):
            raise Error(f"`weights` has {len(weights)} entries, and there are {len(arcs)} edges")
        for attributes, weight in zip(listed, weights, strict=True):
            attributes["weight"] = weight
    if target is not None:
        place = _place(plain(target), [tuple(arc) for arc in arcs])
        for attributes in listed:
            attributes.pop("is_target", None)
        listed[place]["is_target"] = True


def _place(target: Any, arcs: list[tuple[Hashable, ...]]) -> int:
    if type(target) is int and 0 <= target < len(arcs):
        return target
    if isinstance(target, (tuple, list)) and arcs.count(tuple(target)) == 1:
        return arcs.index(tuple(target))
    raise Error(
        f"`target` is an arc's place among the {len(arcs)} edges, from 0, or the two ends of an arc "
        f"that is not repeated, and not {target!r}"
    )


def weights_of(graph: Graph) -> list[int]:
    for tail, head, attributes in graph.edges(data=True):
        if "weight" not in attributes:
            raise Error(f"the arc {(tail, head)!r} has no weight: give weights=[…]")
    return [plain(attributes["weight"]) for *_, attributes in graph.edges(data=True)]


def target_of(graph: Graph) -> int | None:
    arcs = enumerate(graph.edges(data=True))
    places = [place for place, (*_, attributes) in arcs if attributes.get("is_target")]
    if len(places) > 1:
        raise Error(f"{len(places)} arcs have `is_target`, and only one may")
    return places[0] if places else None
