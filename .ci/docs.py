"""Runs the `sh` blocks of the README and of docs/, each page in a scratch folder of its own.

Those of the released manual are run too, where they or their files differ from today's.
"""

import filecmp
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASED = ROOT / "tests/released/efcb884"
FOLDERS = ("examples", "gadgets", "corpus")


def script_of(page: Path) -> str:
    return "".join(re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE))


def is_unchanged(script: str, todays: list[str]) -> bool:
    paths = re.findall(rf"\b(?:{'|'.join(FOLDERS)})/[\w./-]+", script)
    return script in todays and all(filecmp.cmp(RELEASED / it, ROOT / it, False) for it in paths)


def passes(name: str, script: str, home: Path) -> bool:
    script = re.sub(r"# exits (\d+)$", r"&& exit 99 || [ $? = \1 ]", script, flags=re.MULTILINE)
    with tempfile.TemporaryDirectory() as scratch:
        for folder in FOLDERS:
            shutil.copytree(home / folder, Path(scratch) / folder)
        run = subprocess.run(
            ["bash", "-exo", "pipefail", "-c", script],
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=300,
            check=False,
        )
    print(f"{name}: {'ok' if run.returncode == 0 else run.stdout.decode()}", flush=True)
    return run.returncode == 0


def exists(page: Path, link: str) -> bool:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
    return anchor in (re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings)


def broken_links(page: Path) -> list[str]:
    links = re.findall(r"\]\((?!https?:)([^)]+)", page.read_text())
    return [f"{page.name}: no {link}" for link in links if not exists(page, link)]


pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
faults = [link for page in pages for link in broken_links(page)]
todays = [script_of(page) for page in pages]
runs = [(page.name, script, ROOT) for page, script in zip(pages, todays, strict=True)]
for file in sorted((RELEASED / "manual").glob("*.sh")):
    if not is_unchanged(file.read_text(), todays):
        runs.append((f"released {file.name}", file.read_text(), RELEASED))
faults += [
    f"{name}: a command failed" for name, script, home in runs if not passes(name, script, home)
]
sys.exit("\n".join(faults) or None)
