"""A saved model as MLflow's `python_function` flavour loads it."""

from collections.abc import Mapping
from typing import Any

from textent.corpora.passage_lists import text_in_cell
from textent.errors import DataError
from textent.model import Model
from textent.pairs import Pair
from textent.reports.rows import row_of


class ServedModel:
    def __init__(self, model: Model) -> None:
        self._model = model

    def predict(self, model_input: Any, params: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        """From a table with the columns `text` and `hypothesis`, to rows as in predictions.jsonl."""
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
        return list(map(row_of, self._model.explain(pairs)))


def _load_pyfunc(path: str) -> ServedModel:
    return ServedModel(Model.load(path))
