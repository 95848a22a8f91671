"""The manual's Python blocks are run, each page as one file, and so is the notebook."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import reductio as rd

ROOT = Path(__file__).resolve().parents[2]


def blocks(page, language):
    pattern = rf"^```{language}\n(.*?)^```"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def output_of(page, folder, *runner):
    (folder / "test_page.py").write_text("\n\n".join(blocks(page, "python")), encoding="utf-8")
    command = [sys.executable, "-X", "utf8", *runner, "test_page.py"]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_the_tutorial_prints_what_it_says_and_passes(tmp_path):
    page = ROOT / "docs/tutorial.md"
    output = output_of(page, tmp_path, "-m", "pytest", "--capture=no")
    assert "1 passed" in output and (tmp_path / "slip.svg").exists()
    for line in "".join(blocks(page, "text")).splitlines():
        assert line in output


PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/*.md")) - {ROOT / "docs/tutorial.md"})]
PAGES = [page for page in PAGES if "import reductio" in "".join(blocks(page, "python"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_runs(page, tmp_path):
    shutil.copytree(ROOT / "gadgets", tmp_path / "gadgets")
    assert "refuted" not in output_of(page, tmp_path) or page.name != "README.md"


def test_the_notebook_shows_boards_and_reports(tmp_path):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    notebook = nbformat.read(ROOT / "python/examples/tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [
        each.data for cell in notebook.cells for each in cell.get("outputs", []) if "data" in each
    ]
    assert sum("image/svg+xml" in each for each in shown) == 3
    refuted, agreed, proved = (each["text/html"] for each in shown if "text/html" in each)
    assert (
        "refuted" in refuted and "<iframe" in refuted and "agreed" in agreed and "proved" in proved
    )


def test_every_public_name_is_documented():
    for name in set(rd.__all__) - {"__version__"}:
        assert getattr(rd, name).__doc__, name
