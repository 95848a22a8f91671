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
ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 12
DAMAGES = 6
RESULTS = ["first", "second", "tie"]

Json = dict[str, Any]
second_checker = runpy.run_path(str(ROOT / "examples/check_certificate.py"))["main"]
chance = random.Random(0)
counts: Counter[str] = Counter()


def reductio(*words: str) -> subprocess.CompletedProcess[str]:
    run = subprocess.run(
        [REDUCTIO, *words], capture_output=True, text=True, timeout=60, check=False
    )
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


def random_geography(size: int) -> Json:
    """Vertex geography, perhaps with endings. Its proofs share many lemmas by their zones."""
    free = [f"free {vertex}" for vertex in range(1, size)]
    moves = [
        {
            "name": f"{tail} to {head}",
            "needs": [f"at {tail}", f"free {head}"],
            "removes": [f"at {tail}", f"free {head}"],
            "adds": [f"at {head}"],
        }
        for tail in range(size)
        for head in chance.sample(range(1, size), 4)
        if head != tail
    ]
    endings = [
        {"needs": [f"at {size - 1}", *some(free, 1)], "forbids": some(free, 2), "winner": winner}
        for winner in chance.choices(RESULTS, k=chance.randint(0, 2))
    ]
    board = {"game": "rules", "facts": ["at 0", *free], "moves": moves, "endings": endings}
    return board | {"stuck": chance.choice(["opponent", "mover"])}


def with_a_changed_rule(board: Json) -> Json:
    board = copy.deepcopy(board)
    rules = board["moves"] + board["endings"]
    keys = [
        (rule, key) for rule in rules for key in ("needs", "forbids", "removes") if rule.get(key)
    ]
    if keys:
        rule, key = chance.choice(keys)
        rule[key].pop(chance.randrange(len(rule[key])))
    return board


def with_a_damaged_walk(certificate: Json) -> Json:
    certificate = copy.deepcopy(certificate)
    number = chance.randrange(len(certificate["walks"]))
    words = certificate["walks"][number].split()
    at, small = chance.randrange(len(words)), chance.randrange(6)
    cited = [index for index, word in enumerate(words) if word[0] == "@"]
    match chance.randrange(8):
        case 0:
            del words[at : at + chance.randint(1, 3)]
        case 1:
            words[at] = chance.choice([f"{small}", f"@{small}", f"f{small}", ".", "!", "?"])
        case 2:
            words.insert(at, chance.choice([f"@{small}", f"f{small}", "!", "?"]))
        case 3:
            words = [word for word in words if word[0] != "f"]
            certificate["place"] = certificate.get("place", [])[1:]
        case 4 | 5 | 6 if cited:
            # Another lemma, which was reached by the same move, and so may fit but for its zone.
            at = chance.choice(cited)
            words[at] = chance.choice([words[it] for it in cited if words[it - 1] == words[at - 1]])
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
    counts[f"{kind}, lemmas cited"] += run.stdout.count("@")
    for _ in range(DAMAGES):
        damaged = with_a_damaged_walk(certificate)
        if is_valid(f"{kind}, damaged", board, damaged):
            assert damaged["winner"] == certificate["winner"], (board, damaged)
    for other in (with_a_changed_rule(board), board | {"facts": board["facts"][:-1]}):
        if is_valid(f"{kind}, damaged", other, certificate):
            assert winner(other) in (certificate["winner"], "unknown"), (other, certificate)


def check_zones() -> None:
    """Chance seldom cites a lemma that fails on one fact, so here `x` matters in each way."""
    openings = [
        {"name": name, "by": "first", "needs": ["new"], "removes": ["new"], "adds": adds}
        for name, adds in (("without", []), ("with", ["x"]))
    ]
    reply = {"name": "reply", "by": "second", "forbids": ["new", "done"], "adds": ["done"]}
    last = {"name": "last", "by": "first", "needs": ["done"], "forbids": ["x"]}
    ending = {"forbids": ["new"], "winner": "second"}
    cases: list[tuple[str, list[Json], list[Json], bool]] = [
        (".", [], [], True),
        (".", [reply | {"needs": ["x"]}], [], False),
        (".", [], [ending | {"needs": ["x"]}], False),
        (".", [reply], [{"forbids": ["new", "x"], "winner": "first"}], False),
        ("2 3 . . .", [reply, last], [], False),
    ]
    for proof, moves, endings, fits in cases:
        board = {"game": "rules", "facts": ["new"], "moves": openings + moves, "endings": endings}
        whole = {"format": 1, "winner": "first", "sharing": "facts"}
        assert is_valid("zones", board, whole | {"walks": [f"0 {proof} ! ."]}), board
        assert is_valid("zones", board, whole | {"walks": [f"0 {proof} ! 1 @0 ."]}) == fits, board


def random_pair(may_loop: bool) -> tuple[Json, Json, list[str]]:
    """A model, and a gadget that has a little more, which is often harmless."""
    model = random_board(2, may_loop)
    model["stuck"] = chance.choice(["opponent", "opponent", model["stuck"]])
    shared = chance.sample([move["name"] for move in model["moves"]], 2)
    gadget = copy.deepcopy(model)
    match chance.randrange(3):
        case 0:
            gadget["facts"] += ["x", "y"]
            gadget["moves"] += [{"name": it, "needs": [it], "removes": [it]} for it in "xy"]
        case 1:
            # A shared move must first be prepared, by a move that keeps the turn.
            move = next(move for move in gadget["moves"] if move["name"] == shared[0])
            prepare = {"name": "prepare", "forbids": ["ready"], "adds": ["ready"], "again": True}
            move["needs"].append("ready")
            gadget["moves"].append(prepare)
        case _:
            gadget = with_a_changed_rule(gadget)
    return gadget, model, shared


def with_a_damaged_simulation(certificate: Json) -> Json:
    certificate = copy.deepcopy(certificate)
    proof, side = certificate["simulation"], chance.choice(["gadget", "model"])
    claims = chance.choice(proof["parts"])["claims"]
    match chance.randrange(7):
        case 0 if claims:
            claims.pop(chance.randrange(len(claims)))
        case 1:
            claims.reverse()
        case 2:
            claims.append(
                chance.choice([["pair", 0, 1], ["alone", 0, 1, "nobody"], ["pair", 1, 0]])
            )
        case 3:
            proof["parts"].pop(chance.randrange(len(proof["parts"])))
        case 4:
            proof["shared"] = [*proof["shared"][1:], chance.choice(proof[side]["moves"])["name"]]
        case 5:
            changes = [("own-move", "again"), ("own-move", "pass"), ("forbids", True)]
            changes += [("ends", ["any", "any"]), ("a-move-never-hurts", False)]
            proof["host"].update([*chance.sample(changes, 2), ("once-stuck", "nobody")])
        case _:
            proof[side] = with_a_changed_rule(proof[side])
    return certificate


def check_a_simulation(*words: str) -> bool:
    """Whether `gadget prove` gave a certificate to check."""
    run = reductio("gadget", "prove", *words, "--max-nodes", "20000", "--certificate", "-")
    if run.returncode != 0:
        return False
    certificate = json.loads(run.stdout)
    assert is_valid("simulation", certificate), certificate
    counts["simulation, moves owed"] += run.stdout.count('"owed"')
    for _ in range(DAMAGES):
        is_valid("simulation, damaged", with_a_damaged_simulation(certificate))
    return True


def check_a_pair(gadget: Json, model: Json, shared: list[str]) -> None:
    boards = written("gadget.json", gadget), "--acts-as", written("model.json", model)
    check_a_simulation(*boards, *(f"--shared={name}" for name in shared))


def check_an_example(game: str, fields: str) -> None:
    Path("gadget.toml").write_text(f"role = 'x'\ngame = '{game}'\nports = ['p']\n{fields}")
    assert check_a_simulation("gadget.toml"), game


with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
    check_zones()
    for _ in range(ROUNDS):
        check_a_winner(random_board(10, may_loop=False), chance.choice(["learning"] * 2 + ["memo"]))
        check_a_winner(random_geography(14), "learning")
        check_a_winner(random_board(4, may_loop=True), "learning")
        check_a_pair(*random_pair(may_loop=False))
        check_a_pair(*random_pair(may_loop=True))
    check_an_example("node-kayles", "edges = ['p a', 'p b', 'p c']\nacts-as = ['p z']")
    check_an_example("undirected-vertex-geography", "edges = ['p a b c']\nacts-as = ['p z']")
    check_an_example("maker-breaker", "sets = ['p a b']\nacts-as = ['p y z']")
    check_an_example("undirected-tron", "edges = ['p a', 'p b']\nacts-as = ['p z']")

print("\n".join(f"{count:6} {what}" for what, count in sorted(counts.items())))
for kind in ("facts", "keys", "endless", "simulation"):
    assert counts[f"{kind}, valid"] >= 1, kind
    assert counts[f"{kind}, damaged, rejected"] >= 3, kind
assert counts["facts, lemmas cited"] and counts["simulation, moves owed"]
