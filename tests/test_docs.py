"""The `sh` blocks of the manual are commands to run, and the Python page is one program."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


COMMANDS = sorted(
    {
        line.partition(" # ")[0].removeprefix("textent ").strip()
        for page in PAGES
        for block in blocks(page, "sh")
        for line in block.replace("\\\n", " ").splitlines()
        if line.startswith("textent ")
    }
)


@pytest.mark.parametrize("line", COMMANDS)
def test_command_works(command, line):
    if line.startswith("run"):
        # The bundled pairs stand in for corpora, and searches are cut short.
        line = re.sub(r"data=\w+", "data=lex+neg", line) + " tracking=none"
        line += " hydra.sweeper.genetic.generations=1" if "hydra/sweeper" in line else ""
        line += (
            " cost.idf=true cost.lemma=true cost.stem=true cost.order=true" if "exhaustive" in line else ""
        )
    status, shown = command(line)
    assert status == 0, shown


def test_python_page_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(ROOT / "docs" / "python.md", "python")), {})
    assert capsys.readouterr().out.startswith("['entailment' 'contradiction']\nentailment")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
