"""Runs the `sh` blocks of the README and of docs/, each page in a scratch folder of its own."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def passes(page: Path) -> bool:
    script = "".join(re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE))
    script = re.sub(r"# exits (\d+)$", r"&& exit 99 || [ $? = \1 ]", script, flags=re.MULTILINE)
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("examples", "gadgets", "corpus"):
            shutil.copytree(ROOT / folder, Path(scratch) / folder)
        run = subprocess.run(
            ["bash", "-exo", "pipefail", "-c", script],
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=300,
            check=False,
        )
    print(f"{page.name}: {'ok' if run.returncode == 0 else run.stdout.decode()}", flush=True)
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
faults += [f"{page.name}: a command failed" for page in pages if not passes(page)]
sys.exit("\n".join(faults) or None)
