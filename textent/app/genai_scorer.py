"""A scorer for `mlflow.genai.evaluate`, which says whether an answer is supported by its sources, and why."""

import os
import threading
from collections.abc import Mapping, Sequence
from typing import Any

from textent.app.store import NO_TELEMETRY
from textent.corpora.columns import find_columns
from textent.corpora.options import ReadOptions
from textent.errors import DataError
from textent.labels import Label
from textent.verifying import checking_model, verify


def mlflow_scorer(
    model: Any = None, *, language: str | None = None, sources: str | None = None, name: str = "supported"
) -> Any:
    """Return the scorer. `model` is as for `verify`. `sources` is their key in the inputs, outputs or expectations.

    By default they are under one of the usual names, or else are what the trace's retrievers found.
    """
    os.environ.update(NO_TELEMETRY)
    from mlflow.entities import AssessmentSource, Feedback
    from mlflow.genai.scorers import scorer

    checking, lock = checking_model(model, language), threading.Lock()

    def supported(inputs: Any, outputs: Any, expectations: Any, trace: Any) -> Feedback:
        passages = _sources([outputs, inputs, expectations], trace, sources)
        with lock:  # MLflow scores rows in threads
            checked = verify(_answer(outputs), passages, checking)
        return Feedback(
            name=name,
            value=checked.supported,
            rationale=repr(checked),
            source=AssessmentSource("CODE", "textent"),
            metadata={
                "label": checked.label.value,
                "probability": f"{checked.prediction.probabilities[Label.ENTAILMENT]:.4f}",
            },
        )

    return scorer(supported, name=name)


def _sources(places: Sequence[Any], trace: Any, key: str | None) -> Any:
    for place in places:
        if isinstance(place, Mapping):
            # In an application's inputs, "text" is more likely the question.
            names = [str(name) for name in place if name != "text" or key]
            if (found := find_columns(names, ReadOptions(text=key)).get("text")) is not None:
                return place[found] or []
    retrievers = trace.search_spans(span_type="RETRIEVER") if trace and not key else []
    if not retrievers:
        raise DataError(
            f"This row has no {key or 'sources'}. Give them as `context` in the inputs, name their key with "
            "sources=, or trace a span of type RETRIEVER."
        )
    found_by_span = [span.outputs or [] for span in retrievers]
    return [each for found in found_by_span for each in (found if isinstance(found, list) else [found])]


def _answer(outputs: Any) -> str:
    """Return the answer from a string, from one of the usual keys, or from the last message of a chat."""
    match outputs:
        case str() | None:
            return outputs or ""
        case {"choices": [{"message": last}, *_]} | {"messages": [*_, last]} | {"output": [*_, last]}:
            return _answer(last)
        case {"content": inner} | {"output": inner} | {"type": _, "text": inner}:
            return _answer(inner)
        case [*parts]:
            return "\n\n".join(map(_answer, parts))
        case Mapping() if key := find_columns(list(map(str, outputs)), ReadOptions()).get("hypothesis"):
            return _answer(outputs[key])
        case _ if hasattr(outputs, "model_dump"):
            return _answer(outputs.model_dump())
    raise DataError(
        f"No answer is in the outputs {outputs!r:.80}. Return a string, or a dict with `response`."
    )
