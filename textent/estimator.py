"""The Python interface, in scikit-learn's conventions."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from textent.arrays import Floats
from textent.builtin import named_model
from textent.components import build, describe
from textent.corpora.columns import find_columns
from textent.corpora.label_spellings import Meanings, parse_labels
from textent.corpora.options import ReadOptions
from textent.errors import DataError, SettingError
from textent.labels import Label
from textent.model import Model
from textent.pairs import Pair
from textent.reports.explanation import explain_by_sentence, explanation_data
from textent.reports.explanation_html import explanation_html
from textent.reports.explanation_terminal import explanation_text
from textent.verdicts import Prediction

_SETTINGS = (
    "experiment",
    "engine",
    "combiner",
    "algorithm",
    "cost",
    "rules",
    "annotator",
    "language",
    "objective",
    "seed",
)


class Verdict:
    """One explained verdict. It prints as text, and renders as HTML in a notebook."""

    def __init__(self, prediction: Prediction, by_sentence: Sequence[Prediction]) -> None:
        self.prediction, self.by_sentence = prediction, by_sentence
        self.label, self.confidence = prediction.label, prediction.confidence
        self.probabilities, self.results = prediction.probabilities, prediction.results

    def to_dict(self) -> dict[str, Any]:
        return dict(explanation_data(self.prediction, self.by_sentence))

    def __repr__(self) -> str:
        return explanation_text(self.prediction, self.by_sentence)

    def _repr_html_(self) -> str:
        return explanation_html(self.prediction, self.by_sentence)


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Parameters are the overrides of `textent run`, with the same defaults; `overrides` takes any others.

    `system` takes a `Model` made of objects instead. `meanings` names the labels 0, 1, … of `y`, in order.
    Pairs are `(text, hypothesis)` tuples, `Pair`s, dicts, or a data frame with the usual column names.
    """

    def __init__(
        self,
        *,
        experiment: str | None = None,
        engine: str | None = None,
        combiner: str | None = None,
        algorithm: str | None = None,
        cost: str | None = None,
        rules: str | None = None,
        annotator: str | None = None,
        language: str | None = None,
        objective: str | None = None,
        seed: int | None = None,
        overrides: Sequence[str] = (),
        system: Model | None = None,
        meanings: Meanings = None,
    ) -> None:
        self.experiment, self.engine, self.combiner = experiment, engine, combiner
        self.algorithm, self.cost, self.rules = algorithm, cost, rules
        self.annotator, self.language, self.objective, self.seed = annotator, language, objective, seed
        self.overrides, self.system, self.meanings = overrides, system, meanings

    def fit(self, X: Any, y: Iterable[Any] | None = None) -> Self:  # noqa: N803
        """Without `y`, the labels are the `gold` of each `Pair`. Predictions are spelt as in `y`."""
        pairs = _pairs(X)
        spellings = [pair.gold for pair in pairs] if y is None else list(y)
        if len(spellings) != len(pairs):
            raise DataError(
                f"There are {len(pairs)} pairs and {len(spellings)} labels. Give one label for each pair."
            )
        golds = parse_labels(spellings, self.meanings)
        model = self._untrained()
        model.fit([pair._replace(gold=gold) for pair, gold in zip(pairs, golds, strict=True)])
        spelt = {
            gold.for_ways(model.ways): spelling
            for gold, spelling in zip(golds, spellings, strict=True)
            if gold
        }
        return self._adopt(model, spelt)

    def predict(self, X: Any) -> NDArray[Any]:  # noqa: N803
        check_is_fitted(self)
        return np.asarray(
            self.classes_[list(map(self._positions.__getitem__, self.model_.predict(_pairs(X))))]
        )

    def predict_proba(self, X: Any) -> Floats:  # noqa: N803
        """A column for each of `classes_`."""
        check_is_fitted(self)
        _, probabilities = self.model_.score(_pairs(X))
        return probabilities[:, np.argsort([self._positions[label] for label in self.model_.labels])]

    def explain(self, text: str, hypothesis: str) -> Verdict:
        check_is_fitted(self)
        (prediction,) = self.model_.explain([Pair(text, hypothesis)])
        return Verdict(prediction, explain_by_sentence(self.model_, prediction))

    def save(self, folder: str | Path) -> None:
        check_is_fitted(self)
        self.model_.save(folder)

    def _untrained(self) -> Model:
        chosen = [f"{name}={getattr(self, name)}" for name in _SETTINGS if getattr(self, name) is not None]
        chosen += self.overrides
        if not chosen:
            return Model() if self.system is None else build(describe(self.system, trained=False), Model)
        if self.system is not None:
            raise SettingError(f"Give either a system or settings ({', '.join(chosen)}), not both.")
        from textent.app.composition import compose_model

        return compose_model(chosen)

    def _adopt(self, model: Model, spelt: Mapping[Label, Any]) -> Self:
        names = [spelt.get(label, label) for label in model.labels]
        names = [name.value if isinstance(name, Label) else name for name in names]
        order = sorted(range(len(names)), key=lambda at: (isinstance(names[at], str), names[at]))
        mixed = len({isinstance(name, str) for name in names}) > 1
        self.model_, self.classes_ = model, np.array([names[at] for at in order], object if mixed else None)
        self._positions = {model.labels[at]: position for position, at in enumerate(order)}
        return self


def load(model: str | Path | None = None) -> Classifier:
    """The built-in English model, `"hybrid"`, or the model in a folder."""
    loaded = Model.load(model) if isinstance(model, Path) else named_model(model)
    return Classifier(system=loaded)._adopt(loaded, {})


def _pairs(rows: Any) -> list[Pair]:
    if hasattr(rows, "columns") and hasattr(rows, "to_dict"):
        rows = rows.astype(object).where(rows.notna(), "").to_dict("records")
    return [row if type(row) is Pair else _pair(row) for row in rows]


def _pair(row: Any) -> Pair:
    if isinstance(row, tuple | list | np.ndarray) and len(row) == 2:
        text, hypothesis = row
        if isinstance(text, str) and isinstance(hypothesis, str):
            return Pair(text, hypothesis)
    elif isinstance(row, Mapping):
        fields = {str(name): "" if value is None else str(value) for name, value in row.items()}
        columns = find_columns(list(fields), ReadOptions(need_gold=False))
        if columns.keys() >= {"text", "hypothesis"}:
            known = {role: fields.pop(name) for role, name in columns.items()}
            return Pair(known["text"], known["hypothesis"], known.get("id", ""), extra=fields)
    raise DataError(f"Expected a list of (text, hypothesis) pairs of strings, but one item is {row!r:.80}.")
