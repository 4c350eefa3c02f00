"""The Python interface, in scikit-learn's conventions."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from textent.app.tracked_models import model_source
from textent.builtin import RuleFiles, named_model, with_rules
from textent.components import build, describe
from textent.corpora.columns import find_columns
from textent.corpora.label_spellings import Meanings, parse_labels
from textent.corpora.options import ReadOptions
from textent.corpora.passage_lists import passage_list, text_in_cell
from textent.errors import DataError, SettingError
from textent.labels import Label
from textent.model import Model
from textent.pairs import Pair
from textent.reports.explanation import explain_by_claim, explanation_data
from textent.reports.explanation_html import explanation_html
from textent.reports.explanation_terminal import explanation_text
from textent.runtime.arrays import Floats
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

_LABEL = "label"
_SEQUENCES = (tuple, list, np.ndarray)


class Verdict:
    """One explained verdict. It prints as text, and renders as HTML in a notebook."""

    def __init__(self, prediction: Prediction, by_claim: Sequence[Prediction]) -> None:
        self.prediction, self.by_claim = prediction, by_claim
        self.label, self.confidence = prediction.label, prediction.confidence
        self.probabilities, self.results = prediction.probabilities, prediction.results

    def to_dict(self) -> dict[str, Any]:
        return dict(explanation_data(self.prediction, self.by_claim))

    def __repr__(self) -> str:
        return explanation_text(self.prediction, self.by_claim)

    def _repr_html_(self) -> str:
        return explanation_html(self.prediction, self.by_claim)


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn classifier. Its parameters are the overrides of `textent run`, with the same defaults.

    `overrides` takes any others. `config_dir` is a folder of your own config files, as for `--config-dir`.
    `system` takes a `Model` made of objects instead. `meanings` names the labels 0, 1, … of `y`, in order.
    Pairs are `(text, hypothesis)` tuples, `Pair`s, dicts, or a data frame with the usual column names.
    A text may be a list of passages.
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
        ways: int | None = None,
        overrides: Sequence[str] = (),
        config_dir: str | Path | None = None,
        system: Model | None = None,
        meanings: Meanings = None,
    ) -> None:
        self.experiment, self.engine, self.combiner = experiment, engine, combiner
        self.algorithm, self.cost, self.rules = algorithm, cost, rules
        self.annotator, self.language, self.objective, self.seed = annotator, language, objective, seed
        self.ways, self.overrides, self.system, self.meanings = ways, overrides, system, meanings
        self.config_dir = config_dir

    def fit(self, X: Any, y: Iterable[Any] | None = None) -> Self:  # noqa: N803
        """Train on the labels `y`, or else on the pairs' own. Predictions are spelt as the labels were."""
        pairs = _pairs(X)
        spellings = [pair.gold or pair.extra.get(_LABEL) for pair in pairs] if y is None else list(y)
        golds = self._golds(pairs, spellings)
        model, ways = self._untrained(), self.ways or (2 if len(set(golds)) <= 2 else None)
        model.fit([pair._replace(gold=gold) for pair, gold in zip(pairs, golds, strict=True)], ways)
        rarest_first = reversed(Counter(zip(golds, spellings, strict=True)).most_common())
        spelt = {gold: np.asarray(spelling).item() for (gold, spelling), _ in rarest_first if gold}
        # Where two labels were merged into one, neither of their spellings fits it.
        kept = spelt if len(spelt) <= model.ways else {Label.ENTAILMENT: spelt[Label.ENTAILMENT]}
        model.spellings = {gold.for_ways(model.ways): spelling for gold, spelling in kept.items()}
        return self._adopt(model)

    def score(self, X: Any, y: Iterable[Any], sample_weight: Any = None) -> float:  # noqa: N803
        """Accuracy, however `y` spells its labels. It is two-way if either the model or `y` is."""
        check_is_fitted(self)
        pairs, spellings = _pairs(X), list(y)
        own = {spelling: label for label, spelling in (self.model_.spellings or {}).items()}
        is_own = len(spellings) == len(pairs) and own.keys() >= set(spellings)
        golds = [own[spelling] for spelling in spellings] if is_own else self._golds(pairs, spellings)
        ways = 2 if Label.NOT_ENTAILMENT in golds else self.model_.ways
        verdicts = self.model_.predict(pairs)
        hits = [
            gold is not None and gold.for_ways(ways) is label.for_ways(ways)
            for gold, label in zip(golds, verdicts, strict=True)
        ]
        labelled = np.array([gold is not None for gold in golds])
        return float(
            np.average(hits, weights=labelled * (1 if sample_weight is None else np.asarray(sample_weight)))
        )

    def predict(self, X: Any) -> NDArray[Any]:  # noqa: N803
        check_is_fitted(self)
        return np.asarray(
            self.classes_[list(map(self._positions.__getitem__, self.model_.predict(_pairs(X))))]
        )

    def predict_proba(self, X: Any) -> Floats:  # noqa: N803
        """Probabilities, with a column for each of `classes_`."""
        check_is_fitted(self)
        _, probabilities = self.model_.score(_pairs(X))
        return probabilities[:, np.argsort([self._positions[label] for label in self.model_.labels])]

    def explain(self, text: str | Sequence[str], hypothesis: str) -> Verdict:
        check_is_fitted(self)
        (prediction,) = self.model_.explain([_pair((text, hypothesis))])
        return Verdict(prediction, explain_by_claim(self.model_, prediction))

    def save(self, folder: str | Path) -> None:
        check_is_fitted(self)
        self.model_.save(folder)

    def _golds(self, pairs: Sequence[Pair], spellings: Sequence[Any]) -> Sequence[Label | None]:
        if len(spellings) != len(pairs):
            raise DataError(
                f"There are {len(pairs)} pairs and {len(spellings)} labels. Give one for each pair."
            )
        try:
            return parse_labels(spellings, self.meanings)
        except DataError as error:
            raise DataError(f"{error} From Python, give that list as `meanings=`.") from None

    def _untrained(self) -> Model:
        chosen = [f"{name}={getattr(self, name)}" for name in _SETTINGS if getattr(self, name) is not None]
        chosen += shlex.split(self.overrides) if isinstance(self.overrides, str) else self.overrides
        if any(override.startswith("data") for override in chosen):
            raise SettingError(
                "A Classifier takes its data from `fit`. For data.ways, use its parameter `ways`."
            )
        if not chosen and self.config_dir is None:
            return Model() if self.system is None else build(describe(self.system, trained=False), Model)
        if self.system is not None:
            raise SettingError(
                f"Give either a system or settings ({', '.join(chosen) or 'config_dir'}), not both."
            )
        from textent.app.composition import compose_model

        return compose_model(chosen, None if self.config_dir is None else Path(self.config_dir))

    def _adopt(self, model: Model) -> Self:
        names = [(model.spellings or {}).get(label, label) for label in model.labels]
        names = [name.value if isinstance(name, Label) else name for name in names]
        order = sorted(range(len(names)), key=lambda at: (isinstance(names[at], str), names[at]))
        mixed = len({isinstance(name, str) for name in names}) > 1
        self.model_, self.classes_ = model, np.array([names[at] for at in order], object if mixed else None)
        self._positions = {model.labels[at]: position for position, at in enumerate(order)}
        return self


def load(model: str | Path | None = None, language: str | None = None, rules: RuleFiles = None) -> Classifier:
    """Load `"best"` (the default), `"hybrid"`, `"rules"`, the model in a folder, or that of a run in MLflow.

    `rules` adds the rules in a file, or in several, with no training.
    """
    loaded = with_rules(
        named_model(model_source(model) if isinstance(model, str) else model, language), rules
    )
    return Classifier(system=loaded)._adopt(loaded)


class _PlainPairs(Sequence[Pair]):
    """Pairs of two strings, each made only while it is read.

    Thousands of pairs that stay alive set off Python's garbage collector, which took a quarter of a light `predict`.
    """

    def __init__(self, texts: list[str], hypotheses: list[str]) -> None:
        self._texts, self._hypotheses = texts, hypotheses

    def __len__(self) -> int:
        return len(self._texts)

    def __getitem__(self, index: Any) -> Any:
        return (_PlainPairs if isinstance(index, slice) else Pair)(
            self._texts[index], self._hypotheses[index]
        )

    def __iter__(self) -> Iterator[Pair]:
        other_fields = map(repeat, Pair("", "")[2:])
        return map(
            tuple.__new__, repeat(Pair), zip(self._texts, self._hypotheses, *other_fields, strict=False)
        )


def _pairs(rows: Any) -> Sequence[Pair]:
    if hasattr(rows, "columns") and hasattr(rows, "to_dict"):
        rows = rows.astype(object).where(rows.notna(), "").to_dict("records")
    rows = list(rows)
    if set(map(type, rows)) <= {tuple, list} and set(map(len, rows)) == {2}:
        texts, hypotheses = [row[0] for row in rows], [row[1] for row in rows]
        if {*map(type, texts), *map(type, hypotheses)} == {str}:
            return _PlainPairs(texts, hypotheses)
    return [row if type(row) is Pair else _pair(row) for row in rows]


@lru_cache
def _columns(names: tuple[str, ...]) -> Mapping[str, str]:
    return find_columns(names, ReadOptions(need_gold=False))


def _pair(row: Any) -> Pair:
    if isinstance(row, _SEQUENCES) and len(row) == 2:
        text, hypothesis = row
        if isinstance(text, str) and isinstance(hypothesis, str):
            return Pair(text, hypothesis)
        if isinstance(text, _SEQUENCES) and isinstance(hypothesis, str):
            return Pair(passage_list(text), hypothesis)
    elif isinstance(row, Mapping):
        fields = {str(name): "" if value is None else str(value) for name, value in row.items()}
        columns = _columns(tuple(fields))
        if columns.keys() >= {"text", "hypothesis"}:
            known = {role: fields.pop(name) for role, name in columns.items()}
            fields |= {_LABEL: known["label"]} if "label" in known else {}
            given = row.get(columns["text"])
            text = passage_list(given) if isinstance(given, _SEQUENCES) else text_in_cell(known["text"])
            return Pair(text, known["hypothesis"], known.get("id", ""), extra=fields)
    raise DataError(f"Expected a list of (text, hypothesis) pairs of strings, but one item is {row!r:.80}.")
