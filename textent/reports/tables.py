"""The tables of a run, as plain cells that the terminal and the report page both lay out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textent.edits import Outcome
from textent.evaluation.scores import Scores
from textent.reports.run import RunReport

MISSING = "–"
MOST_GROUPS = 30


class Table(NamedTuple):
    """A table whose first column names the rows, and whose other columns hold figures."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""


def percent(share: float | None) -> str:
    return MISSING if share is None else f"{100 * share:.1f}"


def mean_and_spread(mean: float, spread: float | None) -> str:
    return percent(mean) if spread is None else f"{percent(mean)} ± {percent(spread)}"


def interval(scores: Scores) -> str:
    bounds = scores.get("accuracy_interval")
    return "–".join(map(percent, bounds)) if bounds else MISSING


SCORE_HEADER = ("pairs", "accuracy", "95% interval", "F1", "macro F1")


def score_cells(scores: Scores) -> list[str]:
    figures = [percent(scores.get(name)) for name in ("accuracy", "f1", "macro_f1")]
    return [f"{scores.get('pairs', 0):,}", figures[0], interval(scores), *figures[1:]]


def splits_table(run: RunReport) -> Table:
    rows = [[title, *score_cells(scores)] for title, scores in run.splits()]
    return Table("Scores, %", ("split", *SCORE_HEADER), rows)


def classes_table(scores: Scores) -> Table:
    rows = [
        [label, *(percent(each[name]) for name in ("precision", "recall", "f1")), f"{each['support']:,}"]
        for label, each in scores["classes"].items()
    ]
    return Table("By label, %", ("label", "precision", "recall", "F1", "pairs"), rows)


def confusion_table(scores: Scores) -> Table:
    rows = [
        [label, *(f"{count:,}" for count in counts)]
        for label, counts in zip(scores["labels"], scores["confusion"], strict=True)
    ]
    return Table("Confusion matrix", ("gold ↓  verdict →", *scores["labels"]), rows)


def labels_table(scores: Scores) -> Table:
    """Return the confusion matrix beside each label's scores, with no row for a label that no pair has."""
    confusion, classes = confusion_table(scores), classes_table(scores)
    rows = [
        [*counts, *figures[1:-1]]
        for counts, figures in zip(confusion.rows, classes.rows, strict=True)
        if scores["classes"][counts[0]]["support"]
    ]
    return Table("Confusion matrix, and scores in %", (*confusion.header, *classes.header[1:-1]), rows)


def breakdown_tables(scores: Scores) -> list[Table]:
    return [_breakdown_table(column, groups) for column, groups in scores["by"].items()]


def engines_table(scores: Scores) -> Table:
    columns = ("fired", *(outcome.value for outcome in Outcome if outcome is not Outcome.NEUTRAL))
    rows = [[engine, *(f"{each[name]:,}" for name in columns)] for engine, each in scores["engines"].items()]
    return Table(f"Engines, on {scores['pairs'] + scores['unlabelled']:,} pairs", ("engine", *columns), rows)


def remarks(run: RunReport) -> list[str]:
    """Return the caveats to show beside the scores."""
    unlabelled = run.metrics["test"]["unlabelled"]
    found = list(run.notes)
    if run.cross_validated:
        found.append(
            "There is no test set, so each pair was predicted by a model trained on the other folds."
        )
    if unlabelled:
        found.append(f"Pairs without a gold label, predicted but not scored: {unlabelled:,}.")
    return found


def _breakdown_table(column: str, groups: Mapping[str, Scores]) -> Table:
    largest = sorted(groups, key=lambda value: -groups[value]["pairs"])[:MOST_GROUPS]
    rows = [[value or "(empty)", *score_cells(groups[value])] for value in sorted(largest)]
    caption = f"The {MOST_GROUPS} largest of {len(groups):,} groups; metrics.json has all."
    return Table(f"By {column}, %", (column, *SCORE_HEADER), rows, caption * (len(groups) > MOST_GROUPS))
