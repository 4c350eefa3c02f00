"""What the engines found in one pair, gathered for `logic`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Indel

from textent.annotation.graph import OBJECT, SUBJECT, graph_of
from textent.annotation.passage import Passage
from textent.edits import Edit, Operation, Relation
from textent.engines.engine import NEGATIVE, POSITIVE, UNEXPLAINED, Judgement
from textent.engines.modal.embedding import Device, Force, operators
from textent.engines.operators import cues, is_content
from textent.engines.polarity import Polarity, polarity_at
from textent.engines.quantifiers import quantifiers
from textent.engines.scope import clause_of, clause_words, is_presupposed, is_restrictive
from textent.engines.word_lists import word_lists

_MOST_UNEXPLAINED = 0.34
"""With a greater share of unexplained words, the hypothesis is about something else than a mismatch in it."""


_LEAST_PROBABILITY = 0.6
"""A weaker rule of WordNet's, between words that may stand anywhere, explains nothing."""


_SHORTEST_REPORT = 14
"""A text of fewer words is always read strictly."""


_LONG_TEXT, _PASSAGE, _LEAST_TOGETHER = 12, 3, 0.7
"""In a text of so many sentences, so many in a row must hold this share of the hypothesis's words."""


class Step(NamedTuple):
    engine: str
    edit: Edit


class Case:
    def __init__(self, judgements: Sequence[Judgement], index: int) -> None:
        self._judgements, self._index = judgements, index
        self._whole = [judgement for judgement in judgements if not judgement.engine.abstains]
        self._language = judgements[0].measurement.received.lexicon.language.code
        pair = judgements[0].measurement.received[index]
        self._text, self.hypothesis = pair.text, pair.hypothesis
        self.judges = tuple(judgement.engine.name for judgement in self._whole)
        """The engines that judge the whole pair."""
        self.is_within_threshold = all(judgement.outcomes[index] != UNEXPLAINED for judgement in self._whole)
        self.steps: list[Step] = []
        self.supporters: list[str] = []
        self.objectors: list[str] = []
        """The negative engines that name no contradicting edit."""
        for judgement in judgements:
            name, outcome = judgement.engine.name, judgement.outcomes[index]
            edits = judgement.measurement.finding(index).edits if judgement.engine.abstains else ()
            for edit in edits:
                if edit.relation.contradicts and outcome != NEGATIVE:
                    continue  # its engine's threshold lets it pass
                self.steps.append(Step(name, edit))
            if outcome == NEGATIVE and not any(edit.relation.contradicts for edit in edits):
                self.objectors.append(name)
            elif outcome == POSITIVE and judgement.engine.abstains:
                self.supporters.append(name)

    @cached_property
    def unexplained(self) -> list[int]:
        """The content words of the hypothesis that no engine accounts for."""
        if not self._scripts:
            return []
        return [word for word in self._content if word not in self._matches and word not in self._edited]

    @property
    def unexplained_share(self) -> float:
        return len(self.unexplained) / max(len(self._content), 1)

    @property
    def lacks_name_or_number(self) -> bool:
        return any(self.hypothesis[word].pos in ("PROPN", "NUM") for word in self.unexplained)

    @cached_property
    def spare_words(self) -> int:
        """How many more content words the text has than the explained part of the hypothesis."""
        said = sum(is_content(token, self._language) for token in self._text.tokens)
        return said - len(self._content) + len(self.unexplained)

    @cached_property
    def is_retelling(self) -> bool:
        """Whether the two share a name or number, and so speak of one event, but differ in several places."""
        if len(self._text) < _SHORTEST_REPORT:
            return False
        said = self._text.positions_by_lemma
        if not any(token.pos in ("PROPN", "NUM") and token.lemma in said for token in self.hypothesis):
            return False
        ours, theirs = (
            [token.lemma for token in passage if token.pos not in ("PUNCT", "DET")]
            for passage in (self._text, self.hypothesis)
        )
        same = [block.tag == "equal" for block in Indel.opcodes(ours, theirs)]
        return sum(not equal for equal, _ in groupby(same)) >= 2

    def disputed_sentences(self) -> Iterator["Case"]:
        """A case for each sentence with a clash in it, if the hypothesis has several."""
        tokens = self.hypothesis.tokens
        if not tokens or tokens[0].sentence == tokens[-1].sentence:
            return
        clashes = [step.edit for step in self.steps if step.edit.relation.contradicts]
        for sentence in sorted(
            {tokens[word].sentence for edit in clashes for word in edit.hypothesis_positions}
        ):
            yield self._part({word for word, token in enumerate(tokens) if token.sentence == sentence})

    def disputed_clauses(self) -> Iterator["Case"]:
        """A case for each clause with a clash in it, if the hypothesis asserts it among others."""
        hypothesis, is_report = self.hypothesis, len(self._text) >= _SHORTEST_REPORT
        for clash in self.steps:
            if clash.edit.relation.contradicts and clash.edit.hypothesis_positions and hypothesis[0].pos:
                word = clash.edit.hypothesis_positions[-1]
                words = clause_words(hypothesis, word)
                if not words.issuperset(self._content) and _stands_alone(hypothesis, word, is_report):
                    yield self._part(words)

    def _part(self, words: set[int]) -> "Case":
        part = Case(self._judgements, self._index)
        part.steps = [
            step
            for step in self.steps
            if not step.edit.hypothesis_positions or not words.isdisjoint(step.edit.hypothesis_positions)
        ]
        part.is_within_threshold = True
        part._content = [word for word in self._content if word in words]
        return part

    def is_answered(self, doubt: Step) -> bool:
        """Whether another engine has since accounted for words that one engine found no support for."""
        edit = doubt.edit
        words = [
            word for word in edit.hypothesis_positions if word in self._content
        ] or edit.hypothesis_positions
        return (
            edit.operation is Operation.INSERT
            and bool(words)
            and any(
                set(words) <= set(step.edit.hypothesis_positions)
                for step in self.steps
                if step.edit.cost
                and step.engine != doubt.engine
                and step.edit.relation is not Relation.EXCLUSION
            )
        )

    @cached_property
    def _edited(self) -> set[int]:
        return {word for step in self.steps if step.edit.cost for word in step.edit.hypothesis_positions}

    def is_grounded(self, step: Step) -> bool:
        """Whether the predicate above a mismatch, and the parties to it, are explained."""
        if any(_picks_out_others(self.hypothesis, word) for word in step.edit.hypothesis_positions[-1:]):
            return False
        if not self.unexplained:
            return True
        if self.unexplained_share > _MOST_UNEXPLAINED or not self.hypothesis[0].pos:
            return False
        hypothesis = self.hypothesis
        # With no name or number to go by, "a man" who does something new may well be another man.
        is_anchored = any(token.pos in ("PROPN", "NUM") for token in hypothesis)
        if (
            step.edit.relation is Relation.EXCLUSION
            and hypothesis[0].lemma in ("a", "an")
            and not is_anchored
        ):
            return False
        needed: set[int] = set()
        for word in step.edit.hypothesis_positions:
            needed.update(hypothesis.ancestors(word))
            for role in (SUBJECT, OBJECT):
                for party in graph_of(hypothesis).fillers(clause_of(hypothesis, word), role):
                    names = (each for each in hypothesis.subtree(party) if hypothesis[each].pos == "PROPN")
                    needed.update((party, *(names if role == SUBJECT else ())))
        light = word_lists("operators.yaml", "words")["light"]
        return all(hypothesis[word].lemma in light for word in needed.intersection(self.unexplained))

    @cached_property
    def is_scattered(self) -> bool:
        """Whether no few sentences of a long text hold most of what a sentence of the hypothesis repeats."""
        text, tokens = self._text, self.hypothesis.tokens
        if text.tokens[-1].sentence < _LONG_TEXT:
            return False
        for _, words in groupby(self._content, lambda word: tokens[word].sentence):
            lemmas = {tokens[word].lemma for word in words if word not in self._edited}
            places = [text.positions_by_lemma.get(lemma, ()) for lemma in lemmas]
            counts = Counter(
                start
                for some in places
                for start in {text[word].sentence - back for word in some for back in range(_PASSAGE)}
            )
            if max(counts.values(), default=0) < _LEAST_TOGETHER * len(lemmas):
                return True
        return False

    @cached_property
    def _content(self) -> list[int]:
        idle = {word for cue in cues(self.hypothesis) if cue.kind in ("idiom", "some") for word in cue.words}
        tokens = enumerate(self.hypothesis.tokens)
        return [word for word, token in tokens if word not in idle and is_content(token, self._language)]

    @cached_property
    def _scripts(self) -> list[Judgement]:
        """An engine that gives no edits, such as a neural one, is heard through its outcome alone."""
        return [judgement for judgement in self._whole if judgement.engine.name == "general"]

    @cached_property
    def _matches(self) -> dict[int, int]:
        """Positions in the hypothesis to the words of the final text that `general` explains them by."""
        measurement = self._scripts[0].measurement
        pair = measurement.received[self._index]
        matches = dict(pair.alignment)
        if all(word in matches for word in self._content):
            return matches
        for edit in measurement.finding(self._index).edits:
            credible = edit.probability >= _LEAST_PROBABILITY or edit.source != "wordnet"
            if edit.text_positions and edit.hypothesis_positions and edit.relation.entails and credible:
                word = edit.text_positions[0]
                # A wider term needs a word of its own, at a position where widening is safe.
                widens = (
                    word not in pair.alignment.values() and polarity_at(pair.text, word) is Polarity.UPWARD
                )
                if edit.relation is Relation.EQUIVALENT or widens:
                    matches.setdefault(edit.hypothesis_positions[0], word)
        return matches


def _stands_alone(passage: Passage, word: int, is_report: bool) -> bool:
    """Whether a word's clause makes a claim of its own, about something that the other side can know."""
    verb = clause_of(passage, word)
    subject = graph_of(passage).surface_subject(verb)
    if subject and not is_presupposed(passage, subject.word):
        # In a caption, "a man" or "two dogs" need not be the text's.
        determiners = [passage[det].lemma for det in passage.dependents(subject.word, "det")]
        if determiners or not is_report:
            return False
    return (
        not is_restrictive(passage, verb)
        and all(polarity_at(passage, above) is Polarity.UPWARD for above in passage.ancestors(verb))
        and all(
            operator.force in (Force.TRUE, Force.REPORTED) or operator.device is Device.AUXILIARY
            for operator in operators(passage, verb)
        )
    )


def _picks_out_others(passage: Passage, word: int) -> bool:
    """ "Every dog that barks" and "every dog that does not" speak of different dogs, and two
    conditions of different cases."""
    verb = clause_of(passage, word)
    if any(operator.device is Device.CONDITION for operator in operators(passage, verb)):
        return True
    return is_restrictive(passage, verb) and any(
        (found.noun == passage[verb].head and found.force in ("all", "most"))
        or found.words == (passage[verb].head,)
        for found in quantifiers(passage)
    )
