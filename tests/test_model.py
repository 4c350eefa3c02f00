import copy
import json
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas
import pytest
from sklearn.model_selection import GridSearchCV

import textent
from textent.app.composition import compose_model
from textent.app.configuration import CONFIG_FOLDER
from textent.cascade import Cascade
from textent.costs.scheme import idf_costs
from textent.edits import Operation
from textent.engines.general import GeneralEngine
from textent.errors import DataError, SettingError
from textent.labels import Label
from textent.model import Model
from textent.pairs import Pair
from textent.reports.rows import row_of


def options(group):
    return sorted(
        path.stem
        for path in (CONFIG_FOLDER / group).glob("*.yaml")
        if path.stem not in ("neural", "large", "hybrid")
    )


SYSTEMS = [
    *([f"algorithm={name}", "cost.structure=true", "cost.spelling=true"] for name in options("algorithm")),
    *([f"engine={name}"] for name in options("engines")),
    *(["engine=lex+neg+general", f"combiner={name}"] for name in options("combiner")),
    [
        "annotator=light",
        "engines.general.by_task=true",
        "engines.general.by_length=true",
        "objective=macro_f1",
    ],
    ["engines.general.members=[{algorithm:tree},{cost:{idf:false}}]", "engines.general.stack_penalty=1"],
    ["experiment=rules"],
]


@pytest.mark.parametrize("overrides", SYSTEMS, ids=" ".join)
def test_every_system_keeps_the_contract(demo, overrides, tmp_path):
    """Training repeats, a pair's verdict does not depend on its company or its label, and saving loses nothing."""
    pairs = [
        *demo.test[::9],
        Pair("", "Rain fell."),
        Pair("Rain fell.", ""),
        Pair("!", "?"),
        Pair("Same.", "Same."),
    ]
    model, again = compose_model(overrides), compose_model(overrides)
    assert model.fit(demo.train[::2]) == again.fit(demo.train[::2])
    rows = list(map(row_of, model.explain(pairs)))
    assert [row["label"] for row in rows] == model.predict(pairs)
    assert [row["label"] for row in rows[-4:]] == ["unknown", "unknown", rows[-2]["label"], "entailment"]
    assert all(sum(row["probabilities"].values()) == pytest.approx(1, abs=1e-3) for row in rows)
    assert list(map(row_of, again.explain(pairs[::-2]))) == rows[::-2]
    assert model.predict([pair._replace(gold=Label.UNKNOWN) for pair in pairs]) == model.predict(pairs)
    model.save(tmp_path)
    assert list(map(row_of, Model.load(tmp_path).explain(pairs))) == rows


def test_config_files_and_classes_have_the_same_defaults():
    assert compose_model([]) == Model()
    for name in options("engines"):
        (engine,) = compose_model([f"engine={name}"]).cascade.engines
        assert engine == type(engine)()


@pytest.mark.parametrize("algorithm", ["tree", "token", "overlap"])
def test_the_edits_shown_add_up_to_the_distance_and_spell_the_hypothesis(demo, algorithm):
    model = compose_model([f"algorithm={algorithm}", "cost.deletion=0.4", "cost.length=true"])
    story = Pair(
        "The dam broke. Water flooded the valley. Nobody drowned.", "Water flooded a town. Nobody died."
    )
    for prediction in model.explain([*demo.test[::9], story]):
        (result,) = prediction.results
        assert sum(edit.cost for edit in result.edits) == pytest.approx(result.distance, abs=1e-4)
        written = [edit.after for edit in result.edits if edit.operation is not Operation.DELETE]
        assert written == [word.strip() for word in prediction.hypothesis_words]


def test_each_large_group_gets_a_threshold_and_others_share_one(light):
    def pairs(task, most_missing):
        return [
            Pair(
                "ash elm fir oak",
                " ".join(["ash", "elm", "fir", "oak"][missing:] + ["yew"] * missing) + " .",
                extra={"task": task},
            )._replace(gold=Label.ENTAILMENT if missing <= most_missing else Label.NOT_ENTAILMENT)
            for missing in range(5)
        ]

    strict, lenient = pairs("strict", 0), pairs("lenient", 2)
    engine = GeneralEngine(by_task=True, rules="none", cost=replace(idf_costs(), idf=False))
    model = Model(annotator=light, cascade=Cascade(engines=[engine]))
    model.fit(strict * 8 + lenient * 12)
    unseen = pairs("unseen", 2)
    assert model.predict(strict + lenient + unseen) == [pair.gold for pair in strict + lenient + unseen]


def test_a_saved_model_carries_its_own_rule_file(demo, tmp_path):
    rules = tmp_path / "own.yaml"
    rules.write_text("rules: [{text: zorb, hypothesis: ball, sign: +, probability: 1}]")
    model = compose_model([f"rules={rules}", "annotator=light"])
    model.fit(demo.train)
    model.save(tmp_path / "saved")
    rules.unlink()
    moved = shutil.move(tmp_path / "saved", tmp_path / "lex+neg é")
    (prediction,) = Model.load(moved).explain([Pair("A zorb rolled.", "A ball rolled.")])
    assert [(edit.rule, edit.source) for edit in prediction.results[0].edits if edit.rule] == [
        ("zorb ⇒ ball", "own.yaml")
    ]


def test_a_model_file_can_name_only_components_and_a_known_format(tmp_path):
    Model().save(tmp_path)
    saved = json.loads((tmp_path / "model.json").read_text())
    saved["model"]["annotator"] = {"_target_": "subprocess.Popen", "args": "true"}
    (tmp_path / "model.json").write_text(json.dumps(saved))
    with pytest.raises(SettingError, match="must be a subclass of Annotator"):
        Model.load(tmp_path)
    (tmp_path / "model.json").write_text(json.dumps(saved | {"format": 99}))
    with pytest.raises(DataError, match="format 99"):
        Model.load(tmp_path)


def test_a_text_of_twenty_thousand_words_works(light):
    text = "The tide rose over the flats. " * 3333 + "A heron caught an eel."
    for algorithm in set(options("algorithm")) - {"tree"}:
        model = compose_model([f"algorithm={algorithm}", "annotator=light", "cost.structure=true"])
        far, near = model.measure([Pair(text, "A fox caught a hen."), Pair(text, "The tide rose.")])[
            0
        ].distances
        assert near < far


def test_classifier_follows_scikit_learn(demo):
    table = pandas.DataFrame(
        {"Premise": [p.text for p in demo.train], "Hypothesis": [p.hypothesis for p in demo.train]}
    )
    labels = [int(pair.gold is Label.ENTAILMENT) for pair in demo.train]
    classifier = textent.Classifier(combiner="vote", meanings=["not_entailment", "entailment"])
    search = GridSearchCV(
        classifier, {"engine": ["general", "lex+neg+passive"]}, cv=2, error_score="raise"
    ).fit(table, labels)
    assert search.best_params_ == {"engine": "lex+neg+passive"}
    assert search.classes_.tolist() == [0, 1]
    assert np.array_equal(search.predict_proba(table).argmax(axis=1), search.predict(table))
    assert search.score(table, labels) > 0.8


def test_a_classifier_keeps_its_spellings_when_saved_or_copied(demo, tmp_path):
    pairs = [pair[:2] for pair in demo.train]
    labels = np.array(["YES" if pair.gold is Label.ENTAILMENT else "Contradiction" for pair in demo.train])
    fitted = textent.Classifier(annotator="light").fit(pairs, labels)
    fitted.save(tmp_path)
    accuracy = np.mean(fitted.predict(pairs) == labels)
    for again in (textent.load(tmp_path), copy.deepcopy(fitted)):
        assert again.classes_.tolist() == ["Contradiction", "YES"]
        assert again.score(pairs, labels) == again.score(pairs, labels == "YES") == accuracy > 0.5


def test_rules_model_explains_as_text_and_html():
    verdict = textent.load().explain("A <b>poodle</b> did not bark.", "A poodle barked.")
    assert verdict.label in repr(verdict)
    assert "<b>poodle" not in verdict._repr_html_()
    with pytest.raises(DataError, match="list of"):
        textent.load().predict(("A dog barked.", "An animal barked."))


def test_plain_python_imports_neither_hydra_nor_mlflow():
    script = (
        "import sys, textent;"
        "pairs = [('A cat sat.', 'A cat sat down.'), ('A cat sat.', 'Rain fell.')];"
        "model = textent.Classifier().fit(pairs, [True, False]);"
        "print(model.predict([('A dog ran.', 'Snow melted.')]), {'hydra', 'mlflow'} & set(sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
        == "[False] set()\n"
    )


def test_many_pairs_are_all_predicted_in_order(light):
    model = Model(annotator=light, cascade=Cascade(engines=[GeneralEngine(rules="none")]))
    pairs = [Pair("ash elm", "elm" if number % 3 else "yew") for number in range(10_000)]
    assert model.predict(pairs) == [
        Label.ENTAILMENT if number % 3 else Label.UNKNOWN for number in range(10_000)
    ]
