"""Lemmas, parts of speech, names and dependency trees from a spaCy model."""

import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from importlib import metadata
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

import msgspec

from textent.annotation.annotator import Annotator
from textent.annotation.corpus import Passages
from textent.annotation.lexicon import Lexicon
from textent.annotation.passage import ROOT, Passage, Token
from textent.annotation.repairs import repaired
from textent.errors import ResourceError
from textent.resources.content_cache import ContentCache
from textent.resources.spacy_model import LANGUAGES_WITH_MODEL, english_model_folder, small_model_name
from textent.resources.user_files import user_path
from textent.runtime.early_worker import EarlyWorker, early_worker
from textent.runtime.progress import progress
from textent.runtime.workers import allowed_workers, can_fork, worker_pool

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_TEXTS_PER_BATCH = 64
_CHARACTERS_PER_BATCH = 30_000
_LONGEST_PIECE = 10_000
"""A longer text is parsed in pieces, because spaCy's memory grows with the number of characters."""
_LARGEST_VOCABULARY = 100_000
"""spaCy remembers every word. Past this many it is loaded again, so that a long stream takes constant memory."""
_early_parsers: dict[str, EarlyWorker[list[str], dict[str, list[Token]]]] = {}


@dataclass(kw_only=True)
class SpacyAnnotator(Annotator):
    model: str | None = None
    """The spaCy model, as an installed package or a folder. The default is the small model of the language."""

    name = "spacy"
    parses = True

    def passages(
        self, texts: list[str], hypotheses: list[str], lexicon: Lexicon
    ) -> tuple[Passages, Passages]:
        tidy = {text: unicodedata.normalize("NFC", " ".join(text.split())) for text in texts + hypotheses}
        distinct = list(dict.fromkeys(tidy.values()))
        model, version = _locate(self.model, self.language)
        store = ContentCache("parses", 1, list[Token], version)
        parses = store.load(distinct)
        missing = [text for text in distinct if text not in parses]
        with progress("Parsing", len(missing)) as advance:
            for parsed in _parse_in_batches(model, missing):
                store.save(parsed)
                parses.update(parsed)
                advance(len(parsed))
        passages = {text: Passage(tokens) for text, tokens in parses.items()}
        if self.language == "en":
            passages = {text: repaired(passage) for text, passage in passages.items()}
        sides = [Passages([passages[tidy[text]] for text in side], lexicon) for side in (texts, hypotheses)]
        return sides[0], sides[1]


@contextmanager
def english_parser_loading() -> Iterator[list[Callable[[], object]]]:
    """Load the English parser in a second process, which parses the few texts of this block.

    Importing spaCy takes longer than the rest of a short command. The list that is yielded takes steps to run
    while a parse is awaited.
    """
    if allowed_workers() < 2 or not can_fork() or "spacy" in sys.modules:
        yield []
        return
    model, _ = _locate(None, "en")
    with early_worker(partial(_load, model), partial(_parse, model)) as _early_parsers[model]:
        try:
            yield _early_parsers[model].while_waiting
        finally:
            del _early_parsers[model]


@cache
def _locate(model: str | None, language: str) -> tuple[str, str]:
    """Return the name to give `spacy.load`, and a version string that changes whenever the parses might."""
    if model is None and language == "en":
        model = str(english_model_folder())
    name = model or small_model_name(language)
    if (meta := user_path(name) / "meta.json").is_file():
        facts = msgspec.json.decode(meta.read_bytes())
        version = f"{facts['lang']}_{facts['name']} {facts['version']} {facts.get('performance')}"
        return str(meta.parent), version
    try:
        return name, f"{name} {metadata.version(name)}"
    except metadata.PackageNotFoundError:
        raise ResourceError(_missing_model_advice(model, language)) from None


def _missing_model_advice(model: str | None, language: str) -> str:
    otherwise = "name another with annotator.model=, or use annotator=light."
    if model:
        return (
            f"The spaCy model {model} is neither an installed package nor a model's folder. "
            f"Install it (spaCy's own with `python -m spacy download`), {otherwise}"
        )
    if language in LANGUAGES_WITH_MODEL:
        name = small_model_name(language)
        return f"The spaCy model {name} is not installed. Run `python -m spacy download {name}`, {otherwise}"
    return (
        f"spaCy publishes no model for language={language}. Use annotator=light, which needs none, "
        "or name a model of your own with annotator.model=."
    )


def _parse_in_batches(model: str, texts: list[str]) -> Iterator[dict[str, list[Token]]]:
    batches = [texts[start : start + _TEXTS_PER_BATCH] for start in range(0, len(texts), _TEXTS_PER_BATCH)]
    workers = min(allowed_workers(), len(batches) // 2)
    if workers < 2 or not can_fork():
        early = _early_parsers.get(model)
        yield from map(early.ask if early else partial(_parse, model), batches)
        return
    _load(model)
    with worker_pool(workers, "fork") as pool:
        yield from pool.map(partial(_parse, model), batches)


@cache
def _load(model: str) -> "Language":
    from textent.annotation.spacy_pipeline import load_pipeline

    return load_pipeline(model)


def _parse(model: str, texts: list[str]) -> dict[str, list[Token]]:
    from textent.annotation.spacy_pipeline import run_pipeline

    parser = _load(model)
    tokens: dict[str, list[Token]] = {text: [] for text in texts}
    for batch in _within_memory([(piece, text) for text in texts for piece in _pieces(text)]):
        documents = run_pipeline(parser, [piece for piece, _ in batch])
        for document, (_, text) in zip(documents, batch, strict=True):
            _append_tokens(document, tokens[text])
    if len(parser.vocab) > _LARGEST_VOCABULARY:
        _load.cache_clear()
    return tokens


def _within_memory(pieces: list[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
    """Yield the pieces, each with its text, in batches of about `_CHARACTERS_PER_BATCH`."""
    ends = accumulate(len(piece) for piece, _ in pieces)
    for _, batch in groupby(zip(ends, pieces, strict=True), lambda item: item[0] // _CHARACTERS_PER_BATCH):
        yield [piece for _, piece in batch]


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = start + _LONGEST_PIECE
        if end < len(text):
            end = next(
                (cut + len(gap) for gap in (". ", " ") if (cut := text.rfind(gap, start, end)) > 0), end
            )
        yield text[start:end]
        start = end


def _append_tokens(document: "Doc", tokens: list[Token]) -> None:
    shift = len(tokens)
    sentence = tokens[-1].sentence if tokens else -1
    for word in document:
        sentence += bool(word.is_sent_start)
        head = word.head.i
        tokens.append(
            Token(
                word.text,
                (word.lemma_ or word.text).lower(),
                word.pos_,
                word.tag_,
                word.dep_,
                ROOT if head == word.i else head + shift,
                word.ent_type_,
                word.ent_iob_ == "B",
                sentence,
                word.whitespace_,
            )
        )
