"""Check an answer against its sources, claim by claim."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from textent.builtin import NAMES, ModelChoice, named_model
from textent.corpora.passage_lists import passage_list
from textent.errors import DataError
from textent.model import Model
from textent.pairs import Pair
from textent.reports.verification import CheckedAnswer
from textent.reports.verification_html import verification_html, verification_page
from textent.reports.verification_terminal import verification_text
from textent.resources.text_files import read_text

_NOT_TEXT = (b"%PDF-", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")
_shared_model = lru_cache(maxsize=4)(named_model)


class Verification(CheckedAnswer):
    """A checked answer that prints as text, and renders as HTML in a notebook."""

    def page(self) -> str:
        """Return a self-contained HTML page, with the answer and the sources side by side."""
        return verification_page(self)

    def __repr__(self) -> str:
        return verification_text(self)

    def _repr_html_(self) -> str:
        return verification_html(self)


def verify(
    answer: str | Path,
    sources: str | Path | Iterable[Any] | Mapping[str, str],
    model: Any = None,
    language: str | None = None,
) -> Verification:
    """Check each claim of the answer against the sources, and return the verdicts with their evidence.

    Each string is plain text, Markdown or HTML, and each `Path` is such a file. A mapping names the sources.
    `model` is a name or a folder as for `load`, a `Classifier` or a `Model`.
    """
    if not isinstance(answer, str | Path):
        raise DataError(f"The answer must be a string or a Path, not {answer!r:.60}.")
    if isinstance(sources, str | Path):
        sources = [sources]
    items = list(sources.values() if isinstance(sources, Mapping) else sources)
    names = [str(item) if isinstance(item, Path) else f"source {at}" for at, item in enumerate(items, 1)]
    pair = Pair(passage_list(map(_content, items)), _content(answer))
    (prediction,) = checking_model(model, language).explain([pair])
    return Verification(prediction, list(map(str, sources)) if isinstance(sources, Mapping) else names)


def checking_model(model: Any, language: str | None = None) -> Model:
    """Return the `Model` that `model` stands for, with the default claim checker if it has none."""
    if isinstance(model, ModelChoice):
        model = model.load()
    if isinstance(model, Path):
        model = model.absolute()
    if model is None or isinstance(model, str | Path):
        loader = _shared_model if model is None or model in NAMES else named_model
        model = loader(model and str(model), language)
    chosen: Model = getattr(model, "model_", model)
    return chosen if chosen.claims else chosen.with_claims()


def _content(item: Any) -> Any:
    if not isinstance(item, Path):
        return item
    if item.is_file():
        with item.open("rb") as stream:
            if stream.read(8).startswith(_NOT_TEXT):
                raise DataError(f"{item} is not plain text, Markdown or HTML. Save it as one of these.")
    return read_text(item)
