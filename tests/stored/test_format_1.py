"""What the first release stored still opens."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from textent.app.composition import compose_model
from textent.app.configuration import CONFIG_FOLDER
from textent.components import BUILT_IN, Component, component_class, describe
from textent.corpora.monothematic import bundled_pairs, paper_pairs
from textent.errors import DataError, SettingError
from textent.labels import Label
from textent.model import Model
from textent.pairs import Pair

STORED = Path(__file__).with_name("format_1")
MODELS = sorted(path.parent.name for path in STORED.glob("*/model"))
SEARCH = "run -m hydra/sweeper=exhaustive tracking=none data.train=distinct.csv hydra.sweeper.selection=best"
GENERAL = (
    f"{SEARCH} annotator=light rules=none algorithm=lcs data.ways=2 cost.idf=true,false cost.stem=true,false"
)
LOGIC = f"{SEARCH} engine=lex+general combiner=logic algorithm=overlap cost.idf=true,false"


def stored(name):
    return json.loads((STORED / name / "model" / "model.json").read_text())["model"]


@pytest.fixture
def copied(command):
    shutil.copytree(STORED, Path.cwd(), dirs_exist_ok=True)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_stable_name_stands_for_a_class(name):
    found = component_class(name, Component)
    assert f"{found.__module__}.{found.__name__}" == BUILT_IN[name]


def test_the_built_in_configs_name_no_module():
    for group in ("algorithm", "annotator", "combiner", "engines"):
        for path in CONFIG_FOLDER.glob(f"{group}/*.yaml"):
            assert "_target_: textent." not in path.read_text(), path


@pytest.mark.parametrize("name", MODELS)
def test_a_model_opens_and_is_saved_again_without_module_paths(name, tmp_path):
    model = Model.load(STORED / name)
    assert len(model.cascade.engines) == len(stored(name)["cascade"]["engines"])
    assert model.calibration == (None if name == "hybrid" else stored(name)["calibration"])
    model.save(tmp_path)
    saved = (tmp_path / "model.json").read_text()
    assert json.loads(saved)["format"] == 2
    assert '"textent.' not in saved
    assert describe(Model.load(tmp_path).cascade.combiner) == describe(model.cascade.combiner)


@pytest.mark.parametrize(
    ("name", "share"), [("light", 0.98), ("ensemble", 0.98), ("vote", 0.95), ("learned", 0.9)]
)
def test_a_model_gives_the_verdicts_that_it_gave(name, share):
    pairs = bundled_pairs("lex+neg", "test") if name == "vote" else paper_pairs("test")
    then = json.loads((STORED / "verdicts.json").read_text())[name]
    now = Model.load(STORED / name).predict(pairs)
    assert np.mean([label[0] == letter for label, letter in zip(now, then, strict=True)]) >= share


def test_settings_and_rule_files_are_kept():
    engines = {engine.name: engine for engine in Model.load(STORED / "logic").cascade.engines}
    assert (engines["modal"].reports, engines["num"].slack) == ("doubt", 0.2)
    assert Model.load(STORED / "vote").predict([Pair("A zorb rolled.", "A ball rolled.")]) == [
        Label.ENTAILMENT
    ]


def test_removed_signals_count_as_their_means_and_the_others_keep_their_weights():
    old, new = stored("learned")["cascade"]["combiner"], Model.load(STORED / "learned").cascade.combiner
    assert {"logic: entailment", "longest edge"} <= set(old["signals"]) - set(new.signals)
    assert {"coverage", "lex: supports"} <= set(new.signals)
    centres, (weights, *_), _ = old["regression"]
    for at, name in enumerate(new.signals):
        was = old["signals"].index(name)
        assert (new.regression.centres[at], new.regression.weights[0][at]) == (centres[was], weights[was])
    assert new.regression.weights[0][-1] == weights[-1]


def test_a_negative_threshold_no_longer_rejects_a_covered_hypothesis():
    assert stored("never_entails")["cascade"]["engines"][0]["bands"][0][0] < 0
    text = "The tram reached the old depot."
    covered, other = Model.load(STORED / "never_entails").explain(
        [Pair(text, "The tram reached the depot."), Pair(text, "The tram reached the river.")]
    )
    assert (covered.label, other.label) == (Label.ENTAILMENT, Label.NOT_ENTAILMENT)
    assert covered.results[0].threshold == other.results[0].threshold == 0


def test_a_damaged_model_is_refused(tmp_path):
    (tmp_path / "model.json").write_text('{"format": 1, "model": {"cascade": 3}}')
    with pytest.raises(DataError, match="is not a saved model"):
        Model.load(tmp_path)


def test_a_run_is_repeated_from_its_config_and_compared(command, copied):
    assert command("run --config-dir logic/.hydra hydra.run.dir=again")[0] == 0
    assert describe(Model.load("again"), trained=False) == describe(Model.load("logic"), trained=False)
    assert command("compare logic again")[0] == 0


def test_a_hybrids_config_composes():
    assert compose_model([], STORED / "hybrid" / ".hydra").cascade.engines[-1].model.endswith("xsmall")


def test_a_searchs_preset_with_a_removed_setting_runs(command, copied, caplog):
    status, shown = command("run experiment=winner --config-dir search_logic tracking=none")
    assert status == 0
    assert "no longer has the setting spare_words" in shown + caplog.text


def test_a_users_file_may_name_an_old_path(tmp_path):
    (tmp_path / "engines").mkdir()
    (tmp_path / "engines" / "strict.yaml").write_text(
        "_target_: textent.engines.lex.engine.LexicalEngine\nleast_probability: 0.9\n"
    )
    (engine,) = compose_model(["engine=strict"], tmp_path).cascade.engines
    assert (engine.name, engine.least_probability) == ("lex", 0.9)


def test_a_mistyped_name_is_refused():
    with pytest.raises(SettingError, match="Did you mean 'logic'"):
        compose_model(["combiner._target_=logik"])


def test_a_journal_whose_scores_hold_is_resumed(command, copied):
    status, shown = command(f"{GENERAL} hydra.sweep.dir=search_general")
    assert (status, "Resuming with 4 " in shown) == (0, True)
    assert "differs in: settings" in command(f"{GENERAL} seed=1 hydra.sweep.dir=search_general")[1]


def test_a_journal_with_other_scores_is_set_aside(command, copied):
    shard = Path("search_general/journal/lcs-0.npz")
    with np.load(shard) as arrays:
        changed = dict(arrays) | {"scores": arrays["scores"] - 0.02}
    np.savez(shard, **changed)
    assert "starts again" in command(f"{GENERAL} hydra.sweep.dir=search_general")[1]


def test_a_journal_of_engines_that_changed_is_set_aside(command, copied):
    status, shown = command(f"{LOGIC} hydra.sweep.dir=search_logic")
    assert (status, "starts again" in shown) == (0, True)
    shard = "search_logic/journal/{}overlap-0.npz"
    assert Path(shard.format("format-1/")).read_bytes() == (STORED / shard.format("")).read_bytes()
