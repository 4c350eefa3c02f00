"""report.html: one self-contained page for a run.

The pairs travel as JSON, and the script shows them a page at a time, so large runs open as quickly as small.
"""

import shlex
from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from html import escape
from string import Template

from textent.edits import Outcome
from textent.evaluation.error_analysis import CommonEdit, commonest_among_errors
from textent.evaluation.scores import Scores
from textent.reports import tables
from textent.reports.charts import run_charts
from textent.reports.explanation import change_in_words
from textent.reports.explanation_html import asset, explanation_fragment, legend_html
from textent.reports.rows import Row, json_lines
from textent.reports.run import RunReport
from textent.reports.tables import Table, percent
from textent.verdicts import Prediction

MOST_EDITS = 12


def report_page(run: RunReport) -> str:
    scores, script = run.metrics["test"], asset("report.js")
    cards = [_card(tables.splits_table(run))]
    if scores["pairs"]:
        cards += [_confusion_card(scores), _card(tables.classes_table(scores))]
    cards += map(_card, [tables.engines_table(scores), *tables.breakdown_tables(scores)])
    common_edits = commonest_among_errors(run.predictions, run.ways, MOST_EDITS)
    deciders = dict.fromkeys(engine for each in run.predictions for engine in each.grounds.decided_by)
    return Template(asset("report.html")).substitute(
        name=escape(run.name),
        dataset=escape(f"{run.dataset} · {run.ways}-way · {len(run.predictions):,} pairs"),
        overrides=escape(shlex.join(run.overrides)),
        notes="".join(f'<p class="note">{escape(remark)}</p>' for remark in tables.remarks(run)),
        headline=_headline(*run.splits()[0]),
        cards="".join(cards),
        charts="".join(chart.figure() for chart in run_charts(run)),
        errors=_errors_card(common_edits),
        labels=_options(scores["labels"]),
        engines=_options(scores["engines"] | deciders),
        outcomes=_options(outcome for outcome in Outcome if outcome is not Outcome.NEUTRAL),
        legend=legend_html(),
        data=_data_json(run, common_edits),
        style=asset("explanation.css") + asset("report.css") + asset("charts.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _headline(split: str, scores: Scores) -> str:
    if not scores["pairs"]:
        return ""
    figures = [
        (f"{split} accuracy", "accuracy", f"95% interval {tables.interval(scores)}"),
        ("F1", "f1", "of entailment"),
        ("macro F1", "macro_f1", "mean over the labels"),
        ("calibration error", "calibration_error", "lower is better"),
    ]
    return "".join(
        f'<div class="card"><h3>{title}</h3><strong>{percent(scores[name])}%</strong>'
        f"<small>{remark}</small></div>"
        for title, name, remark in figures
    )


def _card(table: Table) -> str:
    rows = ["".join(f"<td dir=auto>{escape(cell)}" for cell in row) for row in table.rows]
    return _table_card(table, rows)


def _confusion_card(scores: Scores) -> str:
    rows = []
    for gold, counts in zip(scores["labels"], scores["confusion"], strict=True):
        cells = [
            f'<td><button id="{gold}-as-{verdict}" class="{"right" if gold == verdict else "wrong"}" '
            f'data-gold="{gold}" data-verdict="{verdict}" '
            f'aria-label="gold {gold}, verdict {verdict}: {count:,}" '
            f'style="--share:{count / (sum(counts) or 1):.2f}">{count:,}</button>'
            for verdict, count in zip(scores["labels"], counts, strict=True)
        ]
        rows.append(f"<td>{gold}{''.join(cells)}")
    header = ("gold\N{NO-BREAK SPACE}↓ verdict\N{NO-BREAK SPACE}→", *scores["labels"])
    table = tables.confusion_table(scores)._replace(header=header, caption="Choose a cell to see its pairs.")
    return _table_card(table, rows, "confusion")


def _errors_card(common_edits: Sequence[CommonEdit]) -> str:
    rows = [
        f'<td><button id="edit-{number}" data-edit="{number}" dir="auto">'
        f"{escape(change_in_words(common.example))}</button>"
        f"<td>{escape(common.engine)}<td dir=auto>{escape(common.example.rule or 'unexplained')}"
        f"<td>{len(common.wrong):,}<td>{len(common.right):,}"
        for number, common in enumerate(common_edits, 1)
    ]
    header = ("edit, for example", "engine", "rule", "wrong verdicts", "right verdicts")
    table = Table(
        "Commonest edits among the errors", header, (), "Choose an edit to see the errors of its kind."
    )
    return _table_card(table, rows, "errors") if rows else ""


def _table_card(table: Table, rows: Sequence[str], kind: str = "") -> str:
    header = "".join(f"<th dir=auto>{escape(heading)}" for heading in table.header)
    return (
        f'<div class="card {kind}"><h3>{escape(table.title)}</h3><table><thead><tr>{header}'
        f"<tbody>{''.join(f'<tr>{row}' for row in rows)}</table><small>{escape(table.caption)}</small></div>"
    )


def _options(names: Iterable[str]) -> str:
    return "".join(f"<option>{escape(name)}</option>" for name in names)


def _data_json(run: RunReport, common_edits: Sequence[CommonEdit]) -> str:
    ways = run.ways
    columns = {column for prediction in run.predictions for column in prediction.pair.extra}
    data = {
        "pairs": [_listed(prediction, ways) for prediction in run.predictions],
        "columns": [name for name in dict.fromkeys(["task", *run.metrics["test"]["by"]]) if name in columns],
        "edits": {number: _edit_listed(common) for number, common in enumerate(common_edits, 1)},
    }
    encoded = json_lines([data])
    # Only these two sequences can end a script element, or change how its end is found.
    return encoded.replace(b"</", rb"<\/").replace(b"<!", rb"\u003c!").decode()


def _edit_listed(common: CommonEdit) -> Row:
    return {
        "name": common.example.rule or f"unexplained: {common.example.after}",
        "changes": {position: change_in_words(edit) for position, edit in common.wrong.items()},
    }


def _listed(prediction: Prediction, ways: int) -> Row:
    pair = prediction.pair
    return {
        "id": pair.id,
        "text": pair.text,
        "hypothesis": pair.hypothesis,
        "extra": dict(pair.extra),
        "gold": pair.gold and pair.gold.for_ways(ways),
        "verdict": prediction.label.for_ways(ways),
        "confidence": round(prediction.confidence, 4),
        "fired": {
            each.engine: each.outcome for each in prediction.results if each.outcome is not Outcome.NEUTRAL
        },
        "decided": prediction.grounds.decided_by,
        "explanation": explanation_fragment(prediction),
    }
