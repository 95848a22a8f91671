"""A second checker for reductio's certificates, by docs/certificates.md and in plain Python.

    python3 check_certificate.py BOARD CERTIFICATE    who wins on a rules board
    python3 check_certificate.py CERTIFICATE          a proof on rules

It exits 0 for a valid proof, 1 for an invalid one, and 2 for a file that it cannot read.
"""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

PLAYERS = ("first", "second")
RESULTS = (*PLAYERS, "tie")
WINNERS = (*RESULTS, "mover", "opponent")
OTHER = {"first": "second", "second": "first"}
T = TypeVar("T")


class Invalid(Exception):
    """The certificate does not prove its claim."""


def require(condition: object, cause: str) -> None:
    if not condition:
        raise Invalid(cause)


# Reading. Whatever is in doubt is refused, so that no file is taken for another.


def typed(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise ValueError(f"expected {kind.__name__}, found {value!r:.60}")
    return value


def one_of(value: object, words: Sequence[str]) -> str:
    if value not in words:
        raise ValueError(f"expected one of {', '.join(words)}, found {value!r:.60}")
    return typed(value, str)


def with_keys(value: object, known: str) -> dict[str, Any]:
    fields = typed(value, dict)
    for key in fields:
        one_of(key, known.split())
    return fields


def item(items: Sequence[T], index: object, what: str) -> T:
    number = typed(index, int)
    require(0 <= number < len(items), f"there is no {what} {number}")
    return items[number]


def name_of(value: object) -> str:
    return str(value) if type(value) is int else typed(value, str)


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("an object has the same key twice")
    return dict(pairs)


def read_json(path: str) -> dict[str, Any]:
    return typed(json.loads(Path(path).read_bytes(), object_pairs_hook=without_repeats), dict)


# The rules of a rules board.


class Position(NamedTuple):
    mover: str
    facts: frozenset[int]


@dataclass
class Condition:
    needs: frozenset[int]
    forbids: frozenset[int]

    def failing(self, at: Position) -> list[int]:
        return sorted(self.needs - at.facts) + sorted(self.forbids & at.facts)

    def holds(self, at: Position) -> bool:
        return self.needs <= at.facts and self.forbids.isdisjoint(at.facts)


@dataclass
class Move(Condition):
    removes: frozenset[int]
    adds: frozenset[int]
    name: str
    by: str
    again: bool

    def is_for(self, player: str) -> bool:
        return self.by in (player, "either")

    def played(self, at: Position) -> Position:
        mover = at.mover if self.again else OTHER[at.mover]
        return Position(mover, at.facts - self.removes | self.adds)


@dataclass
class Ending(Condition):
    winner: str


def result_of(winner: str, at: Position) -> str:
    return {"mover": at.mover, "opponent": OTHER[at.mover]}.get(winner, winner)


class Board:
    def __init__(self, fields: dict[str, Any]) -> None:
        if any(key != key.lower() for key in fields) or fields.get("game", "rules") != "rules":
            raise ValueError("expected a rules board, with its keys in lower case")
        self.numbers: dict[str, int] = {}
        self.start = Position("first", self.numbered(fields["facts"]))
        self.moves = [self.read_move(move) for move in typed(fields["moves"], list)]
        self.endings = [self.read_ending(it) for it in typed(fields.get("endings", []), list)]
        for mark in typed(fields.get("marks", []), list):
            self.numbered([mark[key] for key in ("when", "unless") if key in mark])
        self.stuck = one_of(fields.get("stuck", "opponent"), WINNERS)
        endless = fields.get("endless")
        self.endless = None if endless is None else one_of(endless, RESULTS)

    def numbered(self, names: object) -> frozenset[int]:
        listed = map(name_of, typed(names, list))
        return frozenset(self.numbers.setdefault(name, len(self.numbers)) for name in listed)

    def read_move(self, value: object) -> Move:
        fields = with_keys(value, "name by needs forbids removes adds again vertex edge path")
        return Move(
            needs=self.numbered(fields.get("needs", [])),
            forbids=self.numbered(fields.get("forbids", [])),
            removes=self.numbered(fields.get("removes", [])),
            adds=self.numbered(fields.get("adds", [])),
            name=name_of(fields["name"]),
            by=one_of(fields.get("by", "either"), (*PLAYERS, "either")),
            again=typed(fields.get("again", False), bool),
        )

    def read_ending(self, value: object) -> Ending:
        fields = with_keys(value, "needs forbids winner")
        return Ending(
            needs=self.numbered(fields.get("needs", [])),
            forbids=self.numbered(fields.get("forbids", [])),
            winner=one_of(fields["winner"], WINNERS),
        )

    def result(self, at: Position) -> str | None:
        return next((result_of(it.winner, at) for it in self.endings if it.holds(at)), None)

    def legal(self, at: Position) -> list[int]:
        if self.result(at):
            return []
        return [n for n, move in enumerate(self.moves) if move.is_for(at.mover) and move.holds(at)]


# Who wins.


class Answer(NamedTuple):
    hero_wins: bool
    zone: frozenset[int]


class Lemma(NamedTuple):
    at: Position
    answer: Answer


@dataclass
class Open:
    """An open position, with what its moves have shown so far."""

    at: Position
    legal: list[int]
    arrival: int | None = None
    pinned: set[int] = field(default_factory=set)
    assumed: bool | None = None
    good: tuple[int, Answer] | None = None
    bad: dict[int, Answer] = field(default_factory=dict)


class Walk:
    def __init__(self, board: Board, hero: str, place: frozenset[int] | None) -> None:
        """With no place, lemmas are shared by keys."""
        self.board, self.hero = board, hero
        self.by_keys = place is None
        self.place = frozenset(board.numbers.values()) if place is None else place
        self.stack = [Open(board.start, board.legal(board.start))]
        self.lemmas: list[Lemma] = []
        self.at_start: Answer | None = None

    def follow(self, words: list[str]) -> bool | None:
        """Whether the hero wins, if the walk settles that."""
        for index, word in enumerate(words):
            try:
                self.take(word, is_kept=words[index + 1 : index + 2] == ["!"])
            except Invalid as cause:
                raise Invalid(f"word {index + 1}: {cause}") from None
        require(not self.stack, "the start is never closed")
        return None if self.at_start is None else self.at_start.hero_wins

    def take(self, word: str, is_kept: bool) -> None:
        if word == "!":
            return
        require(self.stack, "the start is closed already")
        top = self.stack[-1]
        if word == ".":
            answer = self.derive(top)
            if top.assumed is not None:
                require(answer and answer.hero_wins == top.assumed, "the assumption is not shown")
            self.close(answer, is_kept)
        elif word == "?":
            require(self.by_keys and self.board.endless, "no assumption is allowed here")
            top.assumed = self.board.endless == self.hero
            self.lemmas.append(Lemma(top.at, Answer(top.assumed, frozenset())))
        elif word[0] == "@":
            lemma = item(self.lemmas, int(word[1:]), "lemma")
            differing = lemma.at.facts ^ top.at.facts
            fits = differing.isdisjoint(self.place) and differing.isdisjoint(lemma.answer.zone)
            require(fits and lemma.at.mover == top.at.mover, "the lemma does not fit")
            require(top.assumed is None, "an assumption must be closed by its moves")
            self.close(lemma.answer, is_kept)
        elif word[0] == "f":
            require(not self.by_keys, "the proof does not use facts")
            top.pinned.add(item(range(len(self.board.numbers)), int(word[1:]), "fact"))
        else:
            require(int(word) in top.legal, "the move is illegal")
            after = self.board.moves[int(word)].played(top.at)
            self.stack.append(Open(after, self.board.legal(after), int(word)))

    def close(self, answer: Answer | None, is_kept: bool) -> None:
        closed = self.stack.pop()
        if answer is None:
            require(not is_kept, "the lemma is not proved")
            return
        if is_kept:
            self.lemmas.append(Lemma(closed.at, answer))
        if closed.arrival is None:
            self.at_start = answer
            return
        parent, move = self.stack[-1], self.board.moves[closed.arrival]
        answer = Answer(answer.hero_wins, answer.zone - move.removes - move.adds)
        if answer.hero_wins == (parent.at.mover == self.hero):
            parent.good = parent.good or (closed.arrival, answer)
        else:
            parent.bad[closed.arrival] = answer

    def derive(self, node: Open) -> Answer | None:
        board, at, zone = self.board, node.at, set(node.pinned)

        def keep(condition: Condition) -> None:
            zone.update(condition.needs, condition.forbids)

        def block(condition: Condition) -> None:
            failing = condition.failing(at)
            if zone.isdisjoint(failing) and self.place.isdisjoint(failing):
                zone.update(failing[:1])

        if node.good:
            number, answer = node.good
            hero_wins = answer.hero_wins
            zone.update(answer.zone)
            keep(board.moves[number])
        elif any(number not in node.bad for number in node.legal):
            return None
        else:
            zone.update(*(answer.zone for answer in node.bad.values()))
            result, if_stuck = board.result(at), result_of(board.stuck, at)
            for move in board.moves:
                if result is None and move.is_for(at.mover):
                    block(move)
            if node.legal:
                hero_wins = at.mover != self.hero
                if if_stuck != OTHER[at.mover]:
                    keep(board.moves[next(iter(node.bad))])
            else:
                hero_wins = (result or if_stuck) == self.hero
        for ending in board.endings:
            if ending.holds(at):
                keep(ending)
                break
            if (result_of(ending.winner, at) == self.hero) != hero_wins:
                block(ending)
        return Answer(hero_wins, frozenset(zone - self.place))


def check_winner(board: Board, certificate: dict[str, Any]) -> str:
    with_keys(certificate, "format winner sharing place walks")
    winner = one_of(certificate["winner"], RESULTS)
    sharing = one_of(certificate["sharing"], ("keys", "facts"))
    facts = range(len(board.numbers))
    place = frozenset(item(facts, it, "fact") for it in typed(certificate.get("place", []), list))
    if place and sharing == "keys":
        raise ValueError("a proof by keys has no place")
    walks = [typed(walk, str).split() for walk in typed(certificate["walks"], list)]
    for word in (word for walk in walks for word in walk):
        if not re.fullmatch(r"[.!?]|[@f]?[0-9]+", word):
            raise ValueError(f"{word!r:.60} is no word of a walk")
    heroes = PLAYERS if winner == "tie" else (winner,)
    require(len(walks) == len(heroes), f"this claim needs {len(heroes)} walks")
    for hero, words in zip(heroes, walks, strict=True):
        hero_wins = Walk(board, hero, place if sharing == "facts" else None).follow(words)
        require(hero_wins == (hero == winner), f"the walk for {hero} does not show the claim")
    return "the game is a tie" if winner == "tie" else f"the {winner} player wins"


# Proofs on rules.

Pair = tuple[Position, Position]
Claim = tuple[Any, ...]
OUT = ("nobody", "mover", "both")
ENDS = {"never": (), "any": RESULTS, "first": ("first",), "second": ("second",)}


class Step(NamedTuple):
    """A move of a board, or with no name the host's own."""

    name: str | None
    is_shared: bool
    is_sure: bool
    to: Position


class Host:
    def __init__(self, value: object) -> None:
        fields = with_keys(value, "own-move forbids ends once-stuck a-move-never-hurts")
        self.own_move = one_of(fields["own-move"], ("pass", "again", "none"))
        self.forbids = typed(fields["forbids"], bool)
        ends = [ENDS[one_of(word, list(ENDS))] for word in typed(fields["ends"], list)]
        self.ends = dict(zip(PLAYERS, ends, strict=True))
        self.once_stuck = one_of(fields["once-stuck"], OUT)
        self.a_move_never_hurts = typed(fields["a-move-never-hurts"], bool)


def changed(pair: Pair, side: int, position: Position) -> Pair:
    return (position, pair[1]) if side == 0 else (pair[0], position)


def passed(at: Position) -> Position:
    return Position(OTHER[at.mover], at.facts)


@dataclass
class Part:
    boards: list[Board]
    shared: set[str]
    host: Host
    player: str
    or_tie: bool
    # Where each claim first stands, and where the one being checked does.
    places: dict[Claim, int] = field(default_factory=dict)
    current: int = 0

    def defender(self, side: int) -> str:
        return self.player if side == 0 else OTHER[self.player]

    def is_good(self, side: int, result: str | None) -> bool:
        if result is None:
            return False
        return (result == self.player or (result == "tie" and self.or_tie)) == (side == 0)

    def has_good_result(self, side: int, at: Position) -> bool:
        return self.is_good(side, self.boards[side].result(at))

    def is_stuck_good(self, side: int, at: Position) -> bool:
        return self.is_good(side, result_of(self.boards[side].stuck, at))

    def may_repeat(self, side: int) -> bool:
        return self.is_good(side, self.boards[side].endless)

    def steps(self, side: int, at: Position) -> list[Step]:
        board, steps = self.boards[side], []
        for move in (board.moves[number] for number in board.legal(at)):
            is_shared = move.name in self.shared
            is_sure = not (is_shared and self.host.forbids)
            steps.append(Step(move.name, is_shared, is_sure, move.played(at)))
        if self.host.own_move != "none" and board.result(at) is None:
            steps.append(
                Step(None, True, False, passed(at) if self.host.own_move == "pass" else at)
            )
        return steps

    def is_listed(self, claim: Claim, earlier: bool = False) -> bool:
        return claim in self.places and (not earlier or self.places[claim] < self.current)

    # A listed claim is checked in its turn, so none that is used has a position with a result.

    def wins(self, side: int, at: Position, out: str) -> bool:
        return self.has_good_result(side, at) or self.is_listed(("alone", side, at, out))

    def holds(self, pair: Pair, earlier: bool = False) -> bool:
        wins_alone = any(self.wins(side, pair[side], "nobody") for side in (0, 1))
        return wins_alone or self.is_listed(("pair", pair), earlier)

    def meets(self, pair: Pair, players: Iterable[str]) -> bool:
        return self.holds(pair) and all(
            any(self.is_good(side, self.boards[side].result(pair[side]) or end) for side in (0, 1))
            for player in players
            for end in self.host.ends[player]
        )

    def is_answered(self, pair: Pair, side: int, name: str | None) -> bool:
        """Whether the shared move, which has been made on the other side, can be made on this."""
        return any(
            step.is_shared
            and step.name == name
            and step.to.mover == pair[1 - side].mover
            and self.meets(changed(pair, side, step.to), [pair[side].mover])
            for step in self.steps(side, pair[side])
        )

    def alone(self, side: int, at: Position, out: str) -> bool:
        board, defends = self.boards[side], at.mover == self.defender(side)

        def is_safe(step: Step) -> bool:
            if self.has_good_result(side, step.to):
                return True
            ends = self.host.ends[at.mover] if step.is_shared else ()
            may_be_later = self.may_repeat(side) or (step.is_shared and board.endless is None)
            is_listed = self.is_listed(("alone", side, step.to, out), not may_be_later)
            return is_listed and all(self.is_good(side, end) for end in ends)

        if board.result(at):
            return False
        steps = self.steps(side, at)
        if out == "both" or (out == "mover" and defends):
            steps = [step for step in steps if step.name is not None]
        if defends and steps:
            return any(step.is_sure and is_safe(step) for step in steps)
        cannot_be_stuck = any(step.is_sure for step in steps)
        return all(map(is_safe, steps)) and (cannot_be_stuck or self.is_stuck_good(side, at))

    def pair(self, pair: Pair) -> bool:
        if any(board.result(at) for board, at in zip(self.boards, pair, strict=True)):
            return False
        return any(
            self.defends(pair, side)
            if pair[side].mover == self.defender(side)
            else self.withstands(pair, side)
            for side in (0, 1)
        )

    def holds_after(self, pair: Pair, side: int, inner: Step) -> bool:
        return self.holds(changed(pair, side, inner.to), earlier=not self.may_repeat(side))

    def defends(self, pair: Pair, side: int) -> bool:
        """Rules 1 and 2 of `pair`."""
        inner = (step for step in self.steps(side, pair[side]) if not step.is_shared)
        if any(self.holds_after(pair, side, step) for step in inner):
            return True
        after_a_pass = changed(pair, side, passed(pair[side]))
        return self.host.a_move_never_hurts and self.holds(after_a_pass, earlier=True)

    def withstands(self, pair: Pair, side: int) -> bool:
        """Rule 3 of `pair`."""
        other, steps = 1 - side, self.steps(side, pair[side])
        is_same_mover = pair[0].mover == pair[1].mover

        def is_met(step: Step) -> bool:
            if not step.is_shared:
                return self.holds_after(pair, side, step)
            after = changed(pair, side, step.to)
            is_owed = self.is_listed(("owed", after, other, step.name))
            is_matched = is_same_mover and (is_owed or self.is_answered(after, other, step.name))
            return is_matched or self.has_good_result(side, step.to)

        if not all(map(is_met, steps)):
            return False
        if any(step.is_sure for step in steps) or self.is_stuck_good(side, pair[side]):
            return True
        if not (steps and is_same_mover):
            return False
        names = {step.name for step in steps}
        is_stuck_too = all(
            it.is_shared and it.name in names for it in self.steps(other, pair[other])
        )
        return is_stuck_too or self.wins(other, pair[other], self.host.once_stuck)

    def owed(self, pair: Pair, side: int, name: str | None) -> bool:
        at = pair[side]

        def leads_on(to: Position) -> bool:
            claim = ("owed", changed(pair, side, to), side, name)
            return self.has_good_result(side, to) or self.is_listed(
                claim, not self.may_repeat(side)
            )

        if self.boards[side].result(at) or at.mover != self.defender(side):
            return False
        return self.is_answered(pair, side, name) or any(
            not step.is_shared and step.to.mover == at.mover and leads_on(step.to)
            for step in self.steps(side, at)
        )

    def check(self, claims: list[Claim], starts: list[Pair]) -> None:
        for place, claim in enumerate(claims):
            self.places.setdefault(claim, place)
        require(all(self.meets(pair, PLAYERS) for pair in starts), "a start is not covered")
        for self.current, (kind, *subject) in enumerate(claims):
            follows = getattr(self, kind)(*subject)
            require(follows, f"claim {self.current} for {self.player} does not follow by its rule")


def read_position(board: Board, value: object) -> Position:
    fields = with_keys(value, "mover facts")
    names = [typed(name, str) for name in typed(fields["facts"], list)]
    return Position(one_of(fields["mover"], PLAYERS), board.numbered(names))


def read_pair(positions: list[list[Position]], gadget: object, model: object) -> Pair:
    return item(positions[0], gadget, "position"), item(positions[1], model, "position")


def read_claim(positions: list[list[Position]], shared: set[str], value: object) -> Claim:
    match value:
        case ["alone", side, at, out]:
            position = item(item(positions, side, "side"), at, "position")
            return "alone", side, position, one_of(out, OUT)
        case ["pair", gadget, model]:
            return "pair", read_pair(positions, gadget, model)
        case ["owed", gadget, model, side, name] if name is None or name in shared:
            return "owed", read_pair(positions, gadget, model), item((0, 1), side, "side"), name
    raise ValueError(f"{value!r:.60} is no claim")


def check_simulation(certificate: dict[str, Any]) -> str:
    proof = with_keys(certificate, "format simulation")["simulation"]
    with_keys(proof, "gadget model shared host positions starts parts")
    gadget, model = boards = [Board(typed(proof[key], dict)) for key in ("gadget", "model")]
    is_one_game = (gadget.stuck, gadget.endless) == (model.stuck, model.endless)
    require(is_one_game, "the two boards differ in `stuck` or `endless`")
    shared, host = {typed(name, str) for name in typed(proof["shared"], list)}, Host(proof["host"])
    positions = [
        [read_position(board, value) for value in typed(listed, list)]
        for board, listed in zip(boards, typed(proof["positions"], list), strict=True)
    ]
    require(all(len(set(it)) == len(it) for it in positions), "a position is listed twice")
    starts = [read_pair(positions, *typed(pair, list)) for pair in typed(proof["starts"], list)]
    require((gadget.start, model.start) in starts, "the boards' own starts are not listed")
    winners = [gadget.stuck, gadget.endless, *(it.winner for it in gadget.endings + model.endings)]
    missing = {(player, or_tie) for player in PLAYERS for or_tie in (False, "tie" in winners)}
    for value in typed(proof["parts"], list):
        fields = with_keys(value, "player or-tie claims")
        player, or_tie = one_of(fields["player"], PLAYERS), typed(fields["or-tie"], bool)
        claims = [read_claim(positions, shared, claim) for claim in typed(fields["claims"], list)]
        Part(boards, shared, host, player, or_tie).check(claims, starts)
        missing.discard((player, or_tie))
    require(not missing, "a part is missing")
    return (
        f"the gadget acts as the model, with the shared moves {json.dumps(sorted(shared))},"
        f" in every host with {json.dumps(proof['host'])}"
    )


def main(paths: list[str]) -> int:
    if len(paths) not in (1, 2) or paths[0] in ("-h", "--help"):
        print(__doc__, file=sys.stderr)
        return 2
    path = paths[0]
    try:
        board = Board(read_json(path)) if len(paths) == 2 else None
        path = paths[-1]
        certificate = read_json(path)
        if typed(certificate["format"], int) != 1:
            raise ValueError("only format 1 is known")
        if "contract" in certificate:
            raise ValueError("a proof by contract takes `reductio verify`")
        if ("walks" in certificate) != (board is not None):
            raise ValueError("a proof of who wins needs its board, and a proof on rules takes none")
        print(
            "valid:", check_winner(board, certificate) if board else check_simulation(certificate)
        )
    except Invalid as cause:
        print("invalid:", cause)
        return 1
    except (OSError, KeyError, TypeError, ValueError, RecursionError) as error:
        missing = "a key is missing: " if isinstance(error, KeyError) else ""
        print(f"error: {path}: {missing}{error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
