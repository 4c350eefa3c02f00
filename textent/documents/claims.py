"""Split a hypothesis into claims, each of which can be checked without the others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import cast

from textent.documents.document import Document, Piece, Sentence
from textent.documents.pronouns import Pronoun, antecedent, opening_pronoun
from textent.documents.sentences import split_sentences
from textent.documents.shown import BlockKind, ShownText, Span
from textent.documents.word_lists import word_list

_WORD = re.compile(r"[^\W_]+")
_OTHER_SPACE = re.compile(r"[^\S ]")
_QUESTION = re.compile(r"[?？؟]!{0,3}\Z")
_LONGEST_FRAGMENT = 6
"""In words. A list item that is no longer needs its heading, unless it is written as a sentence."""
_SHORTEST_SENTENCE = 3
_LONGEST_CONTEXT = 300
"""In characters: the most that a claim borrows from an earlier sentence."""


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    """The claim as a model is to read it: without markup, and with what it needs from earlier sentences."""
    span: Span
    """Its place in the hypothesis as the user gave it."""
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    """Character `i` of `text` stands for `hypothesis[starts[i]:ends[i]]`, which is empty if it is borrowed."""

    def source_span(self, start: int, end: int) -> Span | None:
        """Return the place in the hypothesis of `text[start:end]`, or None if all of that is borrowed."""
        return _span_of(self.starts[start:end], self.ends[start:end])


def claims_of(hypothesis: str, language: str = "en") -> list[Claim]:
    """Return the claims in order. A hypothesis of one sentence is always one, and one without words has none."""
    document = Document(hypothesis, language)
    shown, sentences = document.shown, document.sentences
    if len(sentences) == 1:
        return [_claim(shown, [_without_frame(shown.text, sentences[0])])]
    lead_ins = {sentence.lead_in for sentence in sentences}
    claims = []
    topic = ""
    referents: dict[str, str] = {}
    for number, sentence in enumerate(sentences):
        text = shown.text[sentence.start : sentence.end]
        is_lead_in = number in lead_ins and (text.endswith(":") or not sentence.block.level)
        if is_lead_in or not _asserts(text, sentence.block.kind):
            if sentence.block.kind is BlockKind.HEADING or is_lead_in:
                topic, referents = "" if _is_small_talk(text) else text, {}
            continue
        if sentence.header:
            claim = _claim(shown, [_context(document, sentence), *document.pieces_of(sentence)])
        else:
            claim = _claim(shown, [_without_frame(shown.text, sentence)])
            pronoun = opening_pronoun(claim.text) if language == "en" and topic else None
            if pronoun is None:
                topic, referents = claim.text, {}
                claim = _after(_context(document, sentence), claim)
            elif name := referents.get(pronoun.subject_form) or (
                not referents and antecedent(pronoun, topic)
            ):
                referents[pronoun.subject_form] = name
                claim = _with_name(claim, pronoun, name)
            else:
                # A wrong guess would change what is claimed, so the model reads both sentences.
                claim = _after(f"{topic} " * (len(topic) <= _LONGEST_CONTEXT), claim)
        claims.append(claim)
    return claims


def is_only_greeting(text: str) -> bool:
    """Return whether the plain text opens with a greeting, a thank-you or an offer, and goes on to assert nothing."""
    opening = "".join(f"{word}_" for word in _WORD.findall(text[:_LONGEST_CONTEXT].lower()))
    return opening.startswith(_greeting_openings()) and not any(
        _asserts(text[start:end], BlockKind.PARAGRAPH) for start, end in split_sentences(text)
    )


@cache
def _greeting_openings() -> tuple[str, ...]:
    return tuple(f"{phrase}_" for phrase in word_list("greetings", "replies", "offers"))


def _asserts(text: str, kind: BlockKind) -> bool:
    if kind in (BlockKind.HEADING, BlockKind.TABLE_HEADER, BlockKind.CODE):
        return False
    return not (_QUESTION.search(text) or _is_small_talk(text))


def _is_small_talk(text: str) -> bool:
    """Return whether the words only greet, offer help, or announce the answer."""
    forms = _WORD.findall(text)
    words = [form.lower() for form in forms]
    if not words:
        return True
    if words[0] in word_list("greetings") and len(words) <= 3 and all(map(str.istitle, forms[1:])):
        return True
    if "_".join(words).startswith(tuple(word_list("offers"))):
        return True
    content = set(words) - word_list("function_words")
    polite = word_list("greetings", "courtesies")
    if text.endswith(":") or content & {"here", "below", "above"}:
        return bool(content) and content <= polite | word_list("sources", "about_the_answer")
    is_about_something = words[0] in word_list("determiners") or bool(opening_pronoun(text))
    return (
        bool(content & polite)
        and content <= polite | {"question", "m", "everyone"}
        and not is_about_something
    )


def _without_frame(text: str, sentence: Sentence) -> Span:
    """Return the sentence without an opening such as "Here is a summary:" or "The passage says that"."""
    content = text[sentence.start : sentence.end]
    opening, colon, _ = content.partition(": ")
    skipped = len(opening) + len(colon) if colon and _is_small_talk(f"{opening}:") else 0
    if frame := _frame().match(content, skipped):
        skipped = frame.end()
    return Span(sentence.start + skipped * bool(_WORD.search(content, skipped)), sentence.end)


@cache
def _frame() -> re.Pattern[str]:
    source = rf"the (?:provided |given |retrieved )?(?:{'|'.join(word_list('sources'))})(?: provided| given)?"
    verb = "|".join(word_list("reporting_verbs"))
    return re.compile(
        rf"(?:according to|based on) {source}, |{source} (?:also )?(?:{verb}) that ", re.IGNORECASE
    )


def _context(document: Document, sentence: Sentence) -> str:
    """Return the lead-ins of a list item or table row, or else the heading of one that is only a few words."""
    text, sentences = document.shown.text, document.sentences
    numbers: list[int] = []
    above = sentence.lead_in
    while above is not None:
        numbers.insert(0, above)
        above = sentences[above].lead_in if sentences[above].block.level else None
    words, last = len(text[sentence.start : sentence.end].split()), sentence.end - 1
    is_closed = text[last] in ".!" and document.shown.starts[last] < document.shown.ends[last]
    is_fragment = words < _SHORTEST_SENTENCE or (words <= _LONGEST_FRAGMENT and not is_closed)
    if not numbers and is_fragment and sentence.heading is not None and sentence.block.level:
        numbers = [sentence.heading]
    openings = [
        text[slice(*_without_frame(text, sentences[number]))].rstrip(":. ") + ":" for number in numbers
    ]
    return "".join(f"{opening} " for opening in openings if not _is_small_talk(opening))[-_LONGEST_CONTEXT:]


def _claim(shown: ShownText, pieces: Sequence[Piece]) -> Claim:
    texts: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for piece in pieces:
        if isinstance(piece, str):
            texts.append(piece)
            starts += [0] * len(piece)
            ends += [0] * len(piece)
        else:
            texts.append(_OTHER_SPACE.sub(" ", shown.text[piece.start : piece.end]))
            starts += shown.starts[piece.start : piece.end].tolist()
            ends += shown.ends[piece.start : piece.end].tolist()
    return Claim("".join(texts), cast(Span, _span_of(starts, ends)), tuple(starts), tuple(ends))


def _span_of(starts: Sequence[int], ends: Sequence[int]) -> Span | None:
    """Return the span from the first character that is not borrowed to the last."""
    first = next((at for at in range(len(starts)) if starts[at] < ends[at]), None)
    if first is None:
        return None
    return Span(starts[first], next(ends[at] for at in reversed(range(len(ends))) if starts[at] < ends[at]))


def _after(context: str, claim: Claim) -> Claim:
    borrowed = (0,) * len(context)
    return Claim(context + claim.text, claim.span, borrowed + claim.starts, borrowed + claim.ends)


def _with_name(claim: Claim, pronoun: Pronoun, name: str) -> Claim:
    start, end = pronoun.span
    name = (name if start else name[0].upper() + name[1:]) + "'s" * pronoun.is_possessive
    origin = claim.source_span(start, end) or Span(0, 0)
    return Claim(
        claim.text[:start] + name + claim.text[end:],
        claim.span,
        claim.starts[:start] + (origin.start,) * len(name) + claim.starts[end:],
        claim.ends[:start] + (origin.end,) * len(name) + claim.ends[end:],
    )
