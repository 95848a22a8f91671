"""Runs `reductio verify` and examples/check_certificate.py on the same files, whole and damaged.

    REDUCTIO=target/debug/reductio python3 .ci/certificates.py [ROUNDS]

A damaged proof may still be a proof. So the two checkers must agree on each, and one
that passes must claim what the solver finds.
"""

import contextlib
import copy
import io
import json
import os
import random
import runpy
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
REDUCTIO = Path(os.environ["REDUCTIO"]).resolve()
ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 20
DAMAGES = 6
RESULTS = ["first", "second", "tie"]

Json = dict[str, Any]
second_checker = runpy.run_path(str(ROOT / "examples/check_certificate.py"))["main"]
chance = random.Random(0)
counts: Counter[str] = Counter()


def reductio(*words: str) -> subprocess.CompletedProcess[str]:
    run = subprocess.run([REDUCTIO, *words], capture_output=True, text=True, timeout=60, check=False)
    assert run.returncode in (0, 1, 2, 3), run
    return run


def written(name: str, value: Json) -> str:
    Path(name).write_text(json.dumps(value))
    return name


def is_valid(kind: str, *files: Json) -> bool:
    """What both checkers say."""
    paths = [written(f"{number}.json", value) for number, value in enumerate(files)]
    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        second = second_checker(paths)
    first = reductio("verify", *paths)
    if (first.returncode == 0) != (second == 0):
        sys.exit(f"The checkers differ.\n{json.dumps(files)}\n{first}\n{said.getvalue()}")
    counts[f"{kind}, {'valid' if second == 0 else 'rejected'}"] += 1
    return bool(second == 0)


def some(facts: list[str], most: int) -> list[str]:
    return chance.sample(facts, chance.randint(0, most))


def random_board(size: int, may_loop: bool) -> Json:
    """Unless play may loop, each move uses up a fact that none adds."""
    fuel, flags = [f"u{n}" for n in range(size)], [f"s{n}" for n in range(3)]
    moves = []
    for number in range(size + 2):
        used = [] if may_loop and chance.random() < 0.5 else [chance.choice(fuel)]
        moves.append(
            {
                "name": f"m{number}",
                "by": chance.choice(["either", "either", "first", "second"]),
                "needs": used + some(flags, 1),
                "forbids": some(flags, 1),
                "removes": used + some(fuel + flags, 1),
                "adds": some(flags, 2),
                "again": chance.random() < 0.15,
            }
        )
    winners = [*RESULTS, "mover", "opponent"]
    endings = [
        {"needs": some(flags, 2), "forbids": chance.sample(fuel, 2), "winner": winner}
        for winner in chance.choices(winners, k=chance.randint(0, 2))
    ]
    board = {"game": "rules", "facts": fuel + some(flags, 2), "moves": moves, "endings": endings}
    board["stuck"] = chance.choice([*winners, "opponent", "opponent"])
    return board | ({"endless": chance.choice(RESULTS)} if may_loop else {})


def with_a_changed_rule(board: Json) -> Json:
    board = copy.deepcopy(board)
    rules = board["moves"] + board["endings"]
    keys = [(rule, key) for rule in rules for key in ("needs", "forbids", "removes") if rule.get(key)]
    if keys:
        rule, key = chance.choice(keys)
        rule[key].pop(chance.randrange(len(rule[key])))
    return board


def with_a_damaged_walk(certificate: Json) -> Json:
    certificate = copy.deepcopy(certificate)
    number = chance.randrange(len(certificate["walks"]))
    words = certificate["walks"][number].split()
    at, small = chance.randrange(len(words)), chance.randrange(6)
    match chance.randrange(5):
        case 0:
            del words[at : at + chance.randint(1, 3)]
        case 1:
            words[at] = chance.choice([f"{small}", f"@{small}", f"f{small}", ".", "!", "?"])
        case 2:
            words.insert(at, chance.choice([f"@{small}", f"f{small}", "!", "?"]))
        case 3:
            words = [word for word in words if word[0] != "f"]
            certificate["place"] = certificate.get("place", [])[1:]
        case _:
            certificate["winner"] = chance.choice(RESULTS)
    certificate["walks"][number] = " ".join(words)
    return certificate


def winner(board: Json) -> str:
    run = reductio("solve", written("board.json", board), "--search", "memo", "--json")
    return str(json.loads(run.stdout)["winner"]) if run.returncode == 0 else "unknown"


def check_a_winner(board: Json, search: str) -> None:
    run = reductio("solve", written("board.json", board), "--search", search, "--certificate", "-")
    assert run.returncode == 0, run
    certificate = json.loads(run.stdout)
    kind = "endless" if "?" in run.stdout else certificate["sharing"]
    assert is_valid(kind, board, certificate), (board, certificate)
    for _ in range(DAMAGES):
        damaged = with_a_damaged_walk(certificate)
        if is_valid(f"{kind}, damaged", board, damaged):
            assert damaged["winner"] == certificate["winner"], (board, damaged)
    other = with_a_changed_rule(board)
    if is_valid(f"{kind}, damaged", other, certificate):
        assert winner(other) in (certificate["winner"], "unknown"), (other, certificate)


with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
    for _ in range(ROUNDS):
        check_a_winner(random_board(7, may_loop=False), chance.choice(["learning"] * 2 + ["memo"]))
        check_a_winner(random_board(4, may_loop=True), "learning")

print("\n".join(f"{count:6} {what}" for what, count in sorted(counts.items())))
for kind in ("facts", "keys", "endless"):
    assert counts[f"{kind}, valid"] >= 3, kind
    assert counts[f"{kind}, damaged, rejected"] >= 10, kind
