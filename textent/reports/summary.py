"""A run, or the runs of a multirun, in the terminal."""

from collections.abc import Mapping, Sequence

from rich.console import Console

from textent.evaluation.scores import Scores
from textent.reports import tables
from textent.reports.advice import Advice
from textent.reports.explanation_terminal import print_explanation
from textent.reports.run import RunReport
from textent.reports.tables import Table, interval, percent
from textent.reports.terminal import plain, print_table
from textent.verdicts import Prediction

_SHORT_PAIR = 300  # characters
_SPAN_SCORES = {"evidence_f1": "evidence F1", "word_f1": "F1 of unsupported words"}


def print_summary(console: Console, run: RunReport) -> None:
    _print_examples(console, run)
    (title, scores), *others = run.splits()
    console.print(plain(run.name, "bold") + plain(f"  on {run.dataset}, {run.ways}-way", "dim"))
    if scores["pairs"]:
        console.print(
            plain(f"{title.capitalize()} accuracy {percent(scores['accuracy'])}%", "bold green")
            + plain(f" (95% interval {interval(scores)}), ", "not bold default")
            + plain(f"calibration error {percent(scores['calibration_error'])}%", "not bold default")
        )
    if (
        scores["pairs"] and any(each.is_narrowed for each in run.predictions)
    ) or scores.keys() & _SPAN_SCORES:
        names = {"balanced_accuracy": "Balanced accuracy"} | _SPAN_SCORES
        figures = [f"{names[key]} {percent(scores[key])}%" for key in names if scores.get(key) is not None]
        console.print(plain(", ".join(figures)))
    if others:
        accuracies = ", ".join(f"{split} {percent(each['accuracy'])}%" for split, each in others)
        console.print(plain(f"Accuracy on the training pairs: {accuracies}"))
    shown = [tables.labels_table(scores)] if scores["pairs"] else []
    shown += map(_without_f1, tables.breakdown_tables(scores))
    for table in (*shown, tables.engines_table(scores)):
        print_table(console, table)
    console.print()
    for remark in tables.remarks(run):
        console.print(plain(f"Note: {remark}", "yellow"), soft_wrap=True)


def print_advice(console: Console, advice: Advice) -> None:
    for cause in advice.causes:
        console.print(plain("Why     ", "bold") + plain(cause, "not bold"), soft_wrap=True)
    if advice.command:
        console.print(plain(f"Try     {advice.command}", "bold"), soft_wrap=True)


def _without_f1(table: Table) -> Table:
    """Return the table without F1, which misleads in a group that lacks a label."""
    kept = table.header.index("F1")
    return table._replace(header=table.header[:kept], rows=[row[:kept] for row in table.rows])


def _print_examples(console: Console, run: RunReport) -> None:
    """Print a short pair that the system got right, and one that it got wrong."""
    short = [each for each in run.predictions if len(each.pair.text + each.pair.hypothesis) <= _SHORT_PAIR]
    for right, heading in ((True, "A right verdict"), (False, "A wrong verdict")):
        if candidates := [each for each in short if run.is_right(each) is right]:
            example = max(candidates, key=_engines_with_edits)
            pair = example.pair
            console.print(
                plain(heading, "bold cyan") + plain(f"  pair {pair.id}, gold label {pair.gold}", "dim")
            )
            print_explanation(console, example)
            console.print()


def _engines_with_edits(prediction: Prediction) -> int:
    return sum(bool(result.edits) for result in prediction.results)


def print_comparison(console: Console, runs: Sequence[tuple[str, Mapping[str, Scores]]]) -> None:
    """Print a row for each run, given as its name and its metrics by split."""
    tests = [metrics.get("test") or {} for _, metrics in runs]
    rows = [
        [name, percent((metrics.get("train") or {}).get("accuracy")), *tables.score_cells(test)]
        for (name, metrics), test in zip(runs, tests, strict=True)
    ]
    scored = [index for index, test in enumerate(tests) if test.get("accuracy") is not None]
    best = max(scored, key=lambda index: tests[index]["accuracy"], default=None)
    print_table(console, Table("Runs compared, %", ("run", "train", *tables.SCORE_HEADER), rows), best)
