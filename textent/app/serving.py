"""A saved model as MLflow's `python_function` flavour loads it."""

import sys
from collections.abc import Mapping
from typing import Any

from textent.corpora.passage_lists import text_in_cell
from textent.errors import DataError
from textent.model import Model
from textent.pairs import Pair
from textent.reports.formats import JsonLines
from textent.reports.rows import plain_row
from textent.runtime.garbage import collect_rarely

SERVER_MODULE = "mlflow.pyfunc.scoring_server.app"
"""What `mlflow models serve` runs."""


class ServedModel:
    def __init__(self, model: Model) -> None:
        self._model = model

    def predict(self, model_input: Any, params: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        """Return rows as in predictions.jsonl, for a table with the columns `text` and `hypothesis`.

        With the parameter `edits` false, they are the rows of `predict --no-edits`.
        """
        import pandas

        records = pandas.DataFrame(model_input).fillna("").astype(str).to_dict("records")
        if records and not records[0].keys() >= {"text", "hypothesis"}:
            raise DataError(
                f"Each row needs a text and a hypothesis, but has {', '.join(map(str, records[0]))}."
            )
        pairs = [
            Pair(text_in_cell(row.pop("text")), row.pop("hypothesis"), row.pop("id", str(number)), extra=row)
            for number, row in enumerate(records, 1)
        ]
        form = JsonLines(edits=(params or {}).get("edits", True))
        return list(map(plain_row, form.rows(self._model, pairs)))


def _load_pyfunc(path: str) -> ServedModel:
    if SERVER_MODULE in sys.modules:
        # The process does nothing but serve this model, and searching for cycles would take half of its time.
        collect_rarely()
    return ServedModel(Model.load(path))
