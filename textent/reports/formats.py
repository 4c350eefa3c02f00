"""The formats that `textent predict` writes. Each turns one batch of pairs into bytes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textent.errors import DataError, SettingError
from textent.labels import Label, labels_for
from textent.model import Model
from textent.pairs import Pair, PassageList
from textent.reports.explanation import change_in_words, ruled_edits, unexplained_phrases
from textent.reports.rows import Row, explained_row, json_lines, verdict_columns, with_extra
from textent.reports.spreadsheets import as_text, csv_bytes
from textent.verdicts import ClaimVerdict, Prediction

OTHER_COLUMNS = "other_columns"


@dataclass
class Format(ABC):
    """Holds only plain data, so that it can go to other processes."""

    edits: bool = True
    ways: int | None = None
    """2 folds a three-way model's verdicts."""

    def header(self, model: Model, first: Sequence[Pair]) -> bytes:
        """Return what opens the output. It is called once, with the first batch, before any is rendered."""
        if self.ways == 3 and model.ways == 2:
            raise SettingError("This model is two-way. For three-way verdicts, train one with data.ways=3.")
        return b""

    @abstractmethod
    def render(self, model: Model, pairs: Sequence[Pair]) -> bytes: ...

    def _verdicts(self, model: Model, pairs: Sequence[Pair]) -> Iterator[Row]:
        labels, probabilities = model.score(pairs)
        calibrated, names = model.is_calibrated, model.labels
        for pair, label, row in zip(pairs, labels, probabilities.tolist(), strict=True):
            by_label = dict(zip(names, row, strict=True))
            if self.ways == 2:
                label, by_label = label.for_ways(2), _two_way(row[0])
            yield verdict_columns(pair, label, by_label, calibrated)

    def _predictions(self, model: Model, pairs: Sequence[Pair]) -> list[Prediction]:
        predictions = model.explain(pairs)
        if self.ways == 2:
            for each in predictions:
                verdicts: list[Prediction | ClaimVerdict] = [each, *each.claims]
                for verdict in verdicts:
                    verdict.label = verdict.label.for_ways(2)
                    verdict.probabilities = _two_way(verdict.probabilities[Label.ENTAILMENT])
        return predictions


class JsonLines(Format):
    def render(self, model: Model, pairs: Sequence[Pair]) -> bytes:
        return json_lines(self.rows(model, pairs))

    def rows(self, model: Model, pairs: Sequence[Pair]) -> Iterator[Row]:
        if self.edits:
            return map(explained_row, self._predictions(model, pairs))
        return map(with_extra, self._verdicts(model, pairs), (pair.extra for pair in pairs))


class Csv(Format):
    """The extra columns are those of the first batch. Any that turn up later share the last cell, as JSON."""

    def header(self, model: Model, first: Sequence[Pair]) -> bytes:
        super().header(model, first)
        self._extra = dict.fromkeys((column for pair in first for column in pair.extra), "")
        probabilities = [f"probability_{label}" for label in labels_for(self.ways or model.ways)]
        own = ["id", "label", "confidence", *probabilities, "calibrated", "gold", "text", "hypothesis"]
        own += ["reason", "edits", "unexplained"] * self.edits
        names = with_extra(dict.fromkeys([OTHER_COLUMNS, *own]), self._extra)
        return csv_bytes([[*map(as_text, list(names)[1:]), OTHER_COLUMNS]])

    def render(self, model: Model, pairs: Sequence[Pair]) -> bytes:
        if not self.edits:
            return csv_bytes(
                [
                    self._cells(row, pair)
                    for row, pair in zip(self._verdicts(model, pairs), pairs, strict=True)
                ]
            )
        return csv_bytes([self._explained_cells(each) for each in self._predictions(model, pairs)])

    def _explained_cells(self, prediction: Prediction) -> list[object]:
        edits = [
            f"{result.engine}: {change_in_words(edit)} ({edit.rule})"
            for result in prediction.results
            for edit in ruled_edits(result)
        ]
        explanation = (
            prediction.grounds.reason,
            "; ".join(edits),
            "; ".join(unexplained_phrases(prediction)),
        )
        row = verdict_columns(
            prediction.pair, prediction.label, prediction.probabilities, prediction.calibrated
        )
        return self._cells(row, prediction.pair, *explanation)

    def _cells(self, row: Row, pair: Pair, *explanation: str) -> list[object]:
        figures = [f"{figure:.6f}" for figure in (row["confidence"], *row["probabilities"].values())]
        texts = [
            json_lines([pair.passages]).decode().rstrip()
            if isinstance(pair.text, PassageList)
            else pair.text,
            pair.hypothesis,
            *explanation,
            *(pair.extra.get(name, "") for name in self._extra),
        ]
        others = {name: value for name, value in pair.extra.items() if name not in self._extra}
        texts.append(json_lines([others]).decode().rstrip() if others else "")
        calibrated = "true" if row["calibrated"] else "false"
        return [as_text(pair.id), row["label"], *figures, calibrated, pair.gold, *map(as_text, texts)]


class RteSubmission(Format):
    """A submission to PASCAL's RTE challenges: a line for each pair, with its id and the verdict."""

    first_line: ClassVar[bytes] = b"ranked: no\n"
    two_way_words: ClassVar[tuple[str, str]] = ("YES", "NO")

    def header(self, model: Model, first: Sequence[Pair]) -> bytes:
        super().header(model, first)
        return self.first_line

    def render(self, model: Model, pairs: Sequence[Pair]) -> bytes:
        two_way = 2 in (self.ways, model.ways)
        lines = []
        for pair, label in zip(pairs, model.predict(pairs), strict=True):
            if pair.id.split() != [pair.id]:
                raise DataError(
                    f"The id {pair.id!r} is not one word, as a submission needs. Use jsonl or csv."
                )
            verdict = self.two_way_words[label is not Label.ENTAILMENT] if two_way else label.upper()
            lines.append(f"{pair.id} {verdict}\n")
        return "".join(lines).encode()


class TacSubmission(RteSubmission):
    """A submission to TAC's challenges, RTE4 and RTE5."""

    first_line = b""
    two_way_words = ("ENTAILMENT", "NO ENTAILMENT")


FORMATS: dict[str, type[Format]] = {
    "jsonl": JsonLines,
    "csv": Csv,
    "rte": RteSubmission,
    "tac": TacSubmission,
}


def _two_way(entailment: float) -> dict[Label, float]:
    return {Label.ENTAILMENT: entailment, Label.NOT_ENTAILMENT: 1 - entailment}
