import runpy
from pathlib import Path

import pytest

HEADER = "id\ttext\thypothesis\tlabel\n"
NEGATED = "negated\tThe baker sells bread.\tThe baker does not sell bread.\tcontradiction\n"
REWORDED = "reworded\tThe baker owns a dog.\tThe baker owns an animal.\tentailment\n"
OWN_ENGINE = """
from dataclasses import dataclass
from textent.engines.neg import NegationEngine

@dataclass(kw_only=True)
class Twin(NegationEngine):
    name = "twin"
"""


def test_a_clean_set_meets_every_condition(command):
    Path("neg.dev.tsv").write_text(HEADER + NEGATED)
    status, shown = command("check neg.dev.tsv --engine lex+neg --strict")
    assert status == 0
    assert ["neg.dev.tsv", "1", "·", "1", "✓"] in [line.split() for line in shown.splitlines()]


def test_pairs_that_break_a_condition_are_named(command):
    Path("mine.tsv").write_text(HEADER + NEGATED + REWORDED)
    status, shown = command("check neg=mine.tsv --engine lex+neg --strict")
    assert status == 1
    assert "lex fires on 1 of the pairs of mine.tsv, which breaks neutrality\n  reworded  dog" in shown
    assert "neg misses 1 of the pairs of mine.tsv, which breaks non-neutrality\n  reworded" in shown
    assert command("check mine.tsv --engine lex+neg --strict")[0] == 0


def test_a_users_engine_that_repeats_another_is_not_disjoint(command, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    Path("twin_engine.py").write_text(OWN_ENGINE)
    Path("own/engines").mkdir(parents=True)
    Path("own/engines/twin.yaml").write_text("# @package engines.twin\n_target_: twin_engine.Twin\n")
    Path("neg.tsv").write_text(HEADER + NEGATED)
    assert "fails for neg and twin on neg.tsv" in command("check neg.tsv --config-dir own")[1]


def test_the_bundled_engines_are_disjoint_on_the_bundled_sets(command):
    status, shown = command("check")
    assert (status, "holds for every two engines on every set" in shown) == (0, True)


def test_the_papers_experiments_give_the_stored_figures(monkeypatch):
    monkeypatch.setattr("sys.argv", ["specialised_engines.py"])
    with pytest.raises(SystemExit, match=r"^0$"):
        runpy.run_path(
            str(Path(__file__).parents[2] / "experiments/papers/specialised_engines.py"), run_name="__main__"
        )


def test_every_engine_keeps_to_its_own_bundled_set(command):
    status, shown = command("check --strict")
    assert status == 0, shown
