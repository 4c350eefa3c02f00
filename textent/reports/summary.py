"""A run, or the runs of a multirun, in the terminal."""

from collections.abc import Mapping, Sequence

from rich.console import Console

from textent.evaluation.scores import Scores
from textent.reports import tables
from textent.reports.run import RunReport
from textent.reports.tables import Table, interval, percent
from textent.reports.terminal import plain, print_table

_SPAN_SCORES = {"evidence_f1": "evidence F1", "word_f1": "F1 of unsupported words"}


def print_summary(console: Console, run: RunReport) -> None:
    title, scores = run.splits()[0]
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
    shown = [tables.splits_table(run)]
    if scores["pairs"]:
        shown += [tables.classes_table(scores), tables.confusion_table(scores)]
    for table in (*shown, *tables.breakdown_tables(scores), tables.engines_table(scores)):
        print_table(console, table)
    console.print()
    for remark in tables.remarks(run):
        console.print(plain(f"Note: {remark}", "yellow"), soft_wrap=True)


def print_comparison(console: Console, runs: Sequence[tuple[str, Mapping[str, Scores]]]) -> None:
    """One row for each run's name and metrics by split, in the order given."""
    tests = [metrics.get("test") or {} for _, metrics in runs]
    rows = [
        [name, percent((metrics.get("train") or {}).get("accuracy")), *tables.score_cells(test)]
        for (name, metrics), test in zip(runs, tests, strict=True)
    ]
    scored = [index for index, test in enumerate(tests) if test.get("accuracy") is not None]
    best = max(scored, key=lambda index: tests[index]["accuracy"], default=None)
    print_table(console, Table("Runs compared, %", ("run", "train", *tables.SCORE_HEADER), rows), best)
