"""The main task of RTE6 and RTE7: a folder of topics, each with documents, hypotheses and candidates."""

from collections.abc import Collection, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from textent.corpora.formats.xml_elements import text_of, xml_elements
from textent.corpora.options import AUTOMATIC
from textent.corpora.source import open_source
from textent.errors import DataError
from textent.labels import Label
from textent.pairs import Pair

SentenceKey = tuple[str, str]
"""A document's id and a sentence's."""


def read_topics(folder: Path) -> Iterator[Pair]:
    """Yield a pair for each candidate sentence of each hypothesis. Without a gold file, they have no labels."""
    topics = sorted(path for path in folder.glob("Topic_*") if path.is_dir())
    if not topics:
        raise DataError(
            f"{folder} is a folder, but not of RTE6 topics (Topic_*/Corpus and Topic_*/Main_Task). "
            "Name a file of pairs, or a list of files as [a.csv,b.csv]."
        )
    entailing = _entailing(folder)
    for topic in topics:
        yield from _topic_pairs(topic, entailing)


def _topic_pairs(topic: Path, entailing: set[tuple[str, SentenceKey]] | None) -> Iterator[Pair]:
    sentences = {
        (document.get("doc_id", ""), sentence.get("s_id", "")): text_of(sentence)
        for path in sorted(topic.glob("Corpus/*.xml"))
        for _, document in _elements(path, {"doc"})
        for sentence in document.iter("s")
    }
    hypotheses = {
        hypothesis.get("h_id"): text_of(text)
        for _, hypothesis in _elements(topic / "Main_Task/Main_hypotheses.xml", {"h"})
        for text in hypothesis.findall("text")[:1]
    }
    listing = topic / "Main_Task/Main_evaluation_pairs.xml"
    extra = {"topic": topic.name.removeprefix("Topic_")}
    for line, hypothesis in _elements(listing, {"h"}):
        identifier = hypothesis.get("h_id", "")
        for key in map(_sentence_key, hypothesis.iter("candidate")):
            if identifier not in hypotheses or key not in sentences:
                missing = f"sentence {key[1]!r} of {key[0]!r}" if identifier in hypotheses else "its text"
                raise DataError(
                    f"{listing}, line {line}: for hypothesis {identifier!r}, {missing} is not in {topic}. "
                    "Unpack the whole topic."
                )
            gold = None
            if entailing is not None:
                gold = Label.ENTAILMENT if (identifier, key) in entailing else Label.NOT_ENTAILMENT
            yield Pair(sentences[key], hypotheses[identifier], ":".join((identifier, *key)), gold, extra)


def _entailing(folder: Path) -> set[tuple[str, SentenceKey]] | None:
    """Return each hypothesis id with each sentence that entails it, or None if there is no gold file.

    Hypothesis ids are unique across the topics of a set.
    """
    gold_files = sorted(folder.glob("RTE*_Main_*_GS.xml"))
    if not gold_files:
        return None
    return {
        (hypothesis.get("h_id", ""), _sentence_key(text))
        for path in gold_files
        for _, hypothesis in _elements(path, {"h"})
        for text in hypothesis.iter("text")
        if text.get("evaluation", "YES").upper() == "YES"
    }


def _sentence_key(element: Element) -> SentenceKey:
    return element.get("doc_id", ""), element.get("s_id", "")


def _elements(path: Path, tags: Collection[str]) -> Iterator[tuple[int, Element]]:
    with open_source(path, AUTOMATIC) as source:
        yield from xml_elements(source, tags)
