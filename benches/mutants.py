"""Measures `reductio check` against every single change to every shipped gadget.

    cargo build --release && python3 benches/mutants.py

Prints how many are proved, caught and missed, and exits 1 unless all of these hold:
no mutant is unknown; the default check agrees on every proved one; and a campaign 100 times
as long agrees on every one that the default check lets pass.

Each finished run is kept, so a stopped measurement goes on where it was.
"""

import argparse
import hashlib
import json
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
FATES = ("caught", "proved", "survived", "unknown")
DEFAULT_CASES = 2500
LONG_CASES = 100 * DEFAULT_CASES
PATIENT_NODES = 50_000_000_000


@dataclass
class Runner:
    binary: Path
    folder: Path

    def file(self, text: str, suffix: str) -> Path:
        path = self.folder / (hashlib.sha256(text.encode()).hexdigest()[:16] + suffix)
        path.write_text(text)
        return path

    def report(self, *arguments: object) -> Any:
        words = [str(word) for word in arguments]
        kept = self.file("\n".join(words), ".command").with_suffix(".json")
        if not kept.exists():
            ran = subprocess.run(
                [self.binary, *words, "--json"], stdout=subprocess.PIPE, text=True, check=False
            )
            if ran.returncode not in (0, 1, 3) or json.loads(ran.stdout).get("partial"):
                sys.exit(f"did not finish: reductio {' '.join(words)}")
            self.file(ran.stdout, ".part").rename(kept)
        return json.loads(kept.read_text())

    def check(self, reduction: str, gadget: str, cases: int) -> Counter[str]:
        """Counts the cases. One that hits the node limit is run again, with a far higher one."""
        command = ["check", reduction, "--gadget", self.file(gadget, ".toml")]
        [first] = self.report(*command, "--cases", cases)["results"]
        hard = [self.file(case["formula"], ".qdimacs") for case in first.get("unknown_cases", [])]
        runs = [first]
        for formula in hard:
            again = self.report(*command, "--formula", formula, "--max-nodes", PATIENT_NODES)
            runs += again["results"]
        decided = sum(run["cases"]["true"] + run["cases"]["false"] for run in runs)
        refuted = any(run["verdict"] == "refuted" for run in runs)
        return Counter(runs=1, cases=cases, hard=len(hard), open=cases - decided, refuted=refuted)


def print_row(*cells: object) -> None:
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def mutate_all(runner: Runner) -> list[Any]:
    mutants: list[Any] = []
    print_row("Gadget", "Mutants", *FATES)
    gadgets = PROJECT / "gadgets"
    for path in [*sorted(gadgets.glob("*.toml")), *sorted(gadgets.glob("alternatives/*.toml"))]:
        mutation = runner.report("gadget", "mutate", runner.file(path.read_text(), ".toml"))
        print_fates(path.stem, mutation["mutants"])
        about = {key: mutation[key] for key in ("role", "reductions")}
        mutants += [about | mutant for mutant in mutation["mutants"]]
    print_fates("all", mutants)
    return mutants


def print_fates(name: str, mutants: list[Any]) -> None:
    counts = Counter(mutant["fate"] for mutant in mutants)
    print_row(name, len(mutants), *(counts[fate] for fate in FATES))


def check_all(runner: Runner, mutants: list[Any], fate: str, cases: int) -> bool:
    total: Counter[str] = Counter()
    for mutant in mutants:
        if mutant["fate"] != fate:
            continue
        for reduction in mutant["reductions"]:
            counts = runner.check(reduction, mutant["file"], cases)
            change = f"{mutant['role']}, {mutant['change']}"
            print(f"{change}, in {reduction}: {dict(+counts)}", file=sys.stderr)
            total += counts
    print_row(fate, *(total[key] for key in ("runs", "cases", "hard", "open", "refuted")))
    return total["open"] == total["refuted"] == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=PROJECT / "target/release/reductio")
    binary = parser.parse_args().binary.resolve()
    folder = PROJECT / "target/mutants" / hashlib.sha256(binary.read_bytes()).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    runner = Runner(binary, folder)

    mutants = mutate_all(runner)
    print()
    print_row("Mutants", "Runs", "Cases", "Run again", "Undecided", "Refuted")
    held = [
        all(mutant["fate"] != "unknown" for mutant in mutants),
        check_all(runner, mutants, "proved", DEFAULT_CASES),
        check_all(runner, mutants, "survived", LONG_CASES),
    ]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
