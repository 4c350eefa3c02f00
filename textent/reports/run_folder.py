"""A run's folder: metrics.json, predictions.jsonl and report.html."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from textent.errors import DataError
from textent.evaluation.submissions import Answer, Submission
from textent.labels import Label
from textent.pairs import PassageList
from textent.reports.page import report_page
from textent.reports.rows import explained_row, indented_json, json_lines
from textent.reports.run import RunReport

FORMAT = 1
METRICS = "metrics.json"
PREDICTIONS = "predictions.jsonl"
REPORT = "report.html"
_RUNS = "runs.json"


class StoredRow(msgspec.Struct):
    """The part of a row of predictions.jsonl that comparisons read."""

    id: str
    label: Label
    probabilities: dict[Label, float]
    text: str | list[str]
    hypothesis: str
    gold: Label | None


Decoded = TypeVar("Decoded")

_OWN_KEYS = (*StoredRow.__struct_fields__, "reason")
_decode_row = msgspec.json.Decoder(StoredRow).decode
_decode_cells = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def write_run(folder: Path, run: RunReport) -> None:
    """Write the run's files. metrics.json comes last, so a folder that has it is complete."""
    metrics = {
        "format": FORMAT,
        "name": run.name,
        "dataset": run.dataset,
        "cross_validated": run.cross_validated,
        **run.metrics,
        "notes": run.notes,
        "overrides": run.overrides,
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / METRICS).unlink(missing_ok=True)
    (folder / PREDICTIONS).write_bytes(json_lines(map(explained_row, run.predictions)))
    (folder / REPORT).write_bytes(report_page(run).encode())
    (folder / METRICS).write_bytes(indented_json(metrics))


def read_metrics(folder: Path) -> dict[str, Any]:
    """Return the scores by split, beside the run's `name`, `dataset`, `notes` and `overrides`."""
    path = folder / METRICS
    try:
        metrics = msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
    except FileNotFoundError:
        raise DataError(f"{folder} has no {METRICS}. Name the folder of a run that finished.") from None
    except msgspec.DecodeError as error:
        raise DataError(f"{path} is damaged ({error}). Repeat the run.") from None
    if metrics.get("format") != FORMAT:
        raise DataError(
            f"{path} has format {metrics.get('format')!r}, and this version of textent reads format "
            f"{FORMAT}. Repeat the run, or use the version that wrote it."
        )
    return metrics


def read_run(folder: Path, name: str) -> Submission:
    """Return the run's verdicts and gold labels, to compare with others."""
    metrics, path = read_metrics(folder), folder / PREDICTIONS
    answers = _decoded_lines(path, _answer)
    if len(answers) != (pairs := metrics["test"]["pairs"] + metrics["test"]["unlabelled"]):
        raise DataError(
            f"{path} has {len(answers):,} rows, but the run predicted {pairs:,} pairs. Repeat it."
        )
    return Submission(
        name, answers, metrics["name"], metrics["dataset"], metrics["overrides"], metrics["cross_validated"]
    )


def read_rows(folder: Path) -> list[StoredRow]:
    return _decoded_lines(folder / PREDICTIONS, _decode_row)


def _decoded_lines(path: Path, decode: Callable[[bytes], Decoded]) -> list[Decoded]:
    try:
        with path.open("rb") as lines:
            return list(map(decode, lines))
    except msgspec.DecodeError as error:
        raise DataError(f"{path} is damaged ({error}). Repeat the run.") from None


def _answer(line: bytes) -> Answer:
    """Return a row as an answer. Its other string values are the input's extra columns, which may hold ids."""
    row = _decode_row(line)
    extra = {
        column: msgspec.json.decode(cell)
        for column, cell in _decode_cells(line).items()
        if column not in _OWN_KEYS and memoryview(cell)[0] == ord('"')
    }
    text = row.text if isinstance(row.text, str) else PassageList(row.text)
    return Answer(row.id, row.label, row.hypothesis, row.gold, text, extra)


def list_runs(folder: Path, runs: Sequence[Path]) -> None:
    """Record a multirun's own jobs, since a folder that is used again may hold those of an earlier one."""
    if folder.is_dir():
        (folder / _RUNS).write_bytes(
            msgspec.json.encode([run.relative_to(folder).as_posix() for run in runs])
        )


def runs_in(folder: Path) -> list[Path]:
    """Return the run folders of a multirun or a search, or none for the folder of a single run."""
    if (folder / _RUNS).is_file():
        return [folder / run for run in msgspec.json.decode((folder / _RUNS).read_bytes(), type=list[str])]
    runs = [] if (folder / METRICS).exists() else [path.parent for path in folder.glob(f"*/{METRICS}")]
    return sorted(runs, key=lambda run: (len(run.name) if run.name.isdigit() else 0, run.name))
