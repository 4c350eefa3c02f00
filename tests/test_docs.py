"""The `sh` blocks of the manual are commands to run, and the Python page is one program."""

import re
import subprocess
from pathlib import Path

import pytest

import textent
from textent.neural.models import SMALL

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


# The tutorial has a test of its own.
WITH_COMMANDS = [page for page in PAGES if blocks(page, "sh") and page.name != "tutorial.md"]


@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_commands_work(command, page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    for line in (line.partition(" # ")[0] for line in lines):
        if line.startswith("printf "):
            subprocess.run(line, shell=True, check=True)
        elif line.startswith("textent "):
            status, shown = command(cut_short(line.removeprefix("textent ")))
            assert status == 0, f"{line}\n{shown}"


def cut_short(line):
    """The bundled pairs stand in for corpora and a small neural model for a large one, and searches end early."""
    if line.startswith("run"):
        line = re.sub(r"data=\w+", "data=modal", line) + " tracking=none"
        line += " hydra.sweeper.genetic.generations=1" if "hydra/sweeper" in line else ""
        line += (
            " cost.idf=true cost.lemma=true cost.stem=true cost.order=true" if "exhaustive" in line else ""
        )
        line += f" engines.neural.model={SMALL}" if "hybrid" in line else ""
    return line


def test_python_page_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(ROOT / "docs" / "python.md", "python")), {})
    assert capsys.readouterr().out.startswith("['entailment' 'contradiction']\nentailment")


def test_python_page_lists_every_public_name():
    listed = re.findall(r"^\| `(\w+)", (ROOT / "docs" / "python.md").read_text(), re.MULTILINE)
    assert [getattr(textent, name).__name__ for name in sorted(listed)] == sorted(textent.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)#"]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
