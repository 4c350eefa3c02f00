"""The differences between matched words: what they say, their roles, and the constructions that give the roles."""

from collections.abc import Iterator

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import Construction, Difference, Preposition, Swap
from textent.analysis.alignment.pairings import HINTED, Pairing
from textent.analysis.alignment.support import Support, are_alike
from textent.analysis.antecedents import antecedents, refers_back
from textent.analysis.embedding import embedders
from textent.analysis.facts import IS, WHEN, Fact
from textent.analysis.inference import Inference
from textent.analysis.polarity import Polarity
from textent.analysis.roles import Via
from textent.analysis.thesaurus import is_users
from textent.annotation.dependencies import OBJECT, SUBJECT
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon, Relation

_CONSTRUCTIONS = {
    Via.APPOSITION: ("X, Y, ⇒ X is Y", 0.95),
    Via.TITLE: ("a Y X ⇒ X is Y", 0.9),
    Via.COPULA: ("X is Y ⇒ what holds of X holds of Y", 0.9),
    Via.RELATIVE: ("X, which verbs ⇔ X verbs", 0.95),
    Via.PARTICIPLE: ("X, verbing ⇔ X verbs", 0.9),
    Via.COORDINATION: ("what is said of X and Y is said of each", 0.95),
    Via.CONTROL: ("a verb without a subject shares that of the verb above it", 0.85),
    Via.POSSESSIVE: ("X's Y ⇔ the Y of X", 0.95),
    Via.COMPOUND: ("an X Y ⇔ a Y of X", 0.85),
    Via.NOMINALISATION: ("X's verbing of Y ⇔ X verbs Y", 0.85),
    Via.SYMMETRY: ("the parties to a symmetric relation can change places", 0.9),
    Via.CONVERSE: ("the same relation, from the other side", 0.95),
    Via.EXAMPLE: ("Ys such as X ⇒ X is a Y", 0.9),
    Via.ERGATIVE: ("Y is verbed ⇔ Y verbs", 0.85),
}
_WIDENING = frozenset((Via.TITLE, Via.COPULA, Via.EXAMPLE))
_ORDERING = frozenset(("before", "after", "prior to", "ahead of", "following"))


def structural_differences(alignment: Alignment) -> Iterator[Difference]:
    revoiced = {pairing.h for pairing in alignment.pairings if _changes_voice(alignment, pairing)}
    for pairing in alignment.pairings:
        if pairing.phenomenon:
            yield _substitution(alignment, pairing, revoiced)
        yield from _other_referent(alignment, pairing)
    if alignment.in_order:
        for pairing in alignment.pairings if alignment.text.parsed else ():
            sides = alignment.text.own_marker(pairing.t), alignment.hypothesis.own_marker(pairing.h)
            if all(sides) and not set(sides[1]) <= alignment.words.keys() | set(pairing.hypothesis):
                yield from _prepositions(alignment, *sides, pairing)
        return
    lacking = [fact for fact, support in alignment.supports.items() if support is None]
    swaps = list(_swaps(alignment, lacking, revoiced))
    yield from swaps
    yield from (_other_role(alignment, fact) for fact in lacking)
    yield from (_voice(alignment, alignment.matching[verb]) for verb in sorted(revoiced))
    seen: set[tuple[Via, int]] = set()
    for fact, support in alignment.supports.items():
        if support and support.differs and (stated := support.fact):
            for change in _prepositions(alignment, stated.marker, fact.marker, alignment.matching[fact.word]):
                # "From the camp to the school" has the same words the other way round.
                if change.phenomenon is Phenomenon.WORD and alignment.text.fillers(stated.head, fact.role):
                    change.phenomenon = Phenomenon.SYNTAX
                yield change
        if support:
            yield from _constructions(alignment, fact, support, seen)


def _changes_voice(alignment: Alignment, pairing: Pairing) -> bool:
    text, hypothesis = alignment.text, alignment.hypothesis
    said, wanted = text.tokens[pairing.t], hypothesis.tokens[pairing.h]
    are_verbs = said.pos == wanted.pos == "VERB" and "amod" not in (said.dep, wanted.dep)
    if alignment.in_order or pairing.arguments or not are_verbs:
        return False
    has_patients = text.fillers(pairing.t, OBJECT) and hypothesis.fillers(pairing.h, OBJECT)
    return bool(has_patients) and text.graph.is_passive(pairing.t) != hypothesis.graph.is_passive(pairing.h)


def _substitution(alignment: Alignment, pairing: Pairing, revoiced: set[int]) -> Difference:
    phenomenon, inference = pairing.phenomenon, pairing.inference
    if phenomenon in (Phenomenon.WORD, Phenomenon.NAME) and pairing.merit < HINTED:
        is_unrelated = inference is None or phenomenon is Phenomenon.NAME or not inference.firm
        parties = [h for verb in revoiced for h in alignment.hypothesis.fillers(verb, SUBJECT, OBJECT)]
        if is_unrelated and pairing.h in parties:
            phenomenon = Phenomenon.VOICE
    if _follows_from_roles(alignment, pairing):
        phenomenon = Phenomenon.SYNTAX
    polarity = alignment.polarity(alignment.words[pairing.h])
    return Difference(phenomenon, pairing.text, pairing.hypothesis, pairing.t, pairing.h, inference, polarity)


def _follows_from_roles(alignment: Alignment, pairing: Pairing) -> bool:
    """Return whether two words differ only because a verb has become a noun, or a description has changed hands."""
    if (found := pairing.inference) is None or is_users(found) or alignment.in_order:
        return False
    text, wanted = alignment.text, alignment.hypothesis.tokens[pairing.h]
    own = {
        fact: each
        for fact, each in alignment.supports.items()
        if each and pairing.h in (fact.head, fact.word)
    }
    if pairing.phenomenon is Phenomenon.NAME and found.relation.contradicts:
        namesakes = set(text.passage.positions_by_lemma.get(wanted.lemma, ())) - set(pairing.text)
        return any(fact.role == IS for fact in own) and any(t in text.mentions for t in namesakes)
    changes_class = (text.tokens[pairing.t].pos == "VERB") != (wanted.pos == "VERB")
    return (
        found.relation.entails
        and changes_class
        and any(each.via is Via.NOMINALISATION for each in own.values())
    )


def _other_referent(alignment: Alignment, pairing: Pairing) -> Iterator[Difference]:
    """Yield a pronoun of the hypothesis that stands for something else than the same pronoun in the text."""
    text, hypothesis, h = alignment.text, alignment.hypothesis, pairing.h
    if pairing.phenomenon or hypothesis.tokens[h].pos != "PRON" or not refers_back(hypothesis.passage, h):
        return
    for _, noun in antecedents(hypothesis.passage, h)[:1]:
        if noun not in alignment.sentence:
            meant = {text.tokens[other].lemma for other in text.aliases(pairing.t)}
            if hypothesis.tokens[hypothesis.stand_in(noun)].lemma not in meant:
                inference = Inference(Relation.INDEPENDENT, "the pronoun stands for another in the text", 0.8)
                yield Difference(
                    Phenomenon.REFERENCE, pairing.text, pairing.hypothesis, pairing.t, h, inference
                )


def _prepositions(
    alignment: Alignment, ours: tuple[int, ...], theirs: tuple[int, ...], pairing: Pairing
) -> Iterator[Preposition]:
    said, wanted = (
        side.passage.phrase(words).lower().replace("without", "with")
        for side, words in ((alignment.text, ours), (alignment.hypothesis, theirs))
    )
    if said == wanted:
        return
    phenomenon = Phenomenon.WORD
    inference = alignment.thesaurus.infer((said, said, "ADP"), (wanted, wanted, "ADP"))
    if {said, wanted} <= _ORDERING:
        phenomenon, inference = (
            Phenomenon.TIME,
            Inference(Relation.EXCLUSION, "the opposite order of events", 0.9),
        )
    elif inference is None:
        phenomenon = Phenomenon.SYNTAX
        inference = Inference(Relation.INDEPENDENT, "the text has another preposition here", 0.6, firm=False)
    if are_alike(said, wanted):
        phenomenon = Phenomenon.TIME if pairing.phenomenon is Phenomenon.TIME else phenomenon
        inference = Inference(Relation.EQUIVALENT, f"{said} ⇒ {wanted}", 0.9)
    yield Preposition(
        phenomenon, ours, theirs, pairing.t, pairing.h, inference, alignment.polarity(pairing.t)
    )


def _swaps(alignment: Alignment, lacking: list[Fact], revoiced: set[int]) -> Iterator[Swap]:
    """Yield the parties that have changed roles. Their facts are taken out of `lacking`."""
    text, matching = alignment.text, alignment.matching

    def has(fact: Fact, word: int) -> bool:
        """Return whether the text gives the fact's role to this other node."""
        t, other = matching[fact.head].t, matching[word].t
        return any(other in text.aliases(filler) for filler in text.fillers(t, fact.role))

    def swap(facts: list[Fact], predicate: int, parties: tuple[int, int]) -> Swap:
        lacking[:] = [fact for fact in lacking if fact not in facts]
        roles = facts[0].role, facts[-1].role
        phenomenon = Phenomenon.VOICE if predicate in revoiced else Phenomenon.SYNTAX
        if "than" in roles or roles[0] in _ORDERING:
            phenomenon = Phenomenon.AMOUNT if "than" in roles else Phenomenon.TIME
        ours = tuple(sorted(t for h in parties for t in matching[h].text))
        theirs = tuple(sorted(word for h in parties for word in matching[h].hypothesis))
        t = matching[predicate].t
        return Swap(phenomenon, ours, theirs, t, predicate, None, alignment.polarity(t), roles=roles)

    for first in list(lacking):
        if first not in lacking:
            continue
        if matching[first.head].t in text.fillers(matching[first.word].t, first.role) and first.role != IS:
            yield swap([first], first.head, (first.head, first.word))
            continue
        for second in lacking:
            are_siblings = second.head == first.head and second.role != first.role
            if are_siblings and has(first, second.word) and has(second, first.word):
                yield swap([first, second], first.head, (first.word, second.word))
                break
            is_comparison = (first.role, second.role, first.word) == (IS, "than", second.head)
            described = text.fillers(matching[second.word].t, IS)
            if is_comparison and has(second, first.head) and matching[first.word].t in described:
                yield swap([first, second], second.head, (first.head, second.word))
                break


def _other_role(alignment: Alignment, fact: Fact) -> Difference:
    head, word = alignment.matching[fact.head], alignment.matching[fact.word]
    inference = Inference(Relation.INDEPENDENT, "the text does not relate these words in this way", 0.8)
    ours, theirs = (
        tuple(sorted({*head.text, *word.text})),
        tuple(sorted({*head.hypothesis, *word.hypothesis})),
    )
    return Construction(Phenomenon.SYNTAX, ours, theirs, head.t, fact.head, inference)


def _voice(alignment: Alignment, verb: Pairing) -> Construction:
    sides = []
    for side, word in ((alignment.text, verb.t), (alignment.hypothesis, verb.h)):
        sides.append(tuple(sorted((word, *side.passage.dependents(word, "auxpass", "agent")))))
    inference = Inference(Relation.EQUIVALENT, "X verbs Y ⇔ Y is verbed by X", 1.0)
    return Construction(Phenomenon.VOICE, sides[0], sides[1], verb.t, verb.h, inference)


def _is_doubtful(alignment: Alignment, fact: Fact) -> bool:
    """Return whether a fact that the text only implies may not hold in this match."""
    text = alignment.text
    if fact.via is Via.COORDINATION:
        places = text.places("respectively")
        return any(text.tokens[word].sentence == text.tokens[fact.word].sentence for word in places)
    # To investigate a deal with Russia is not to investigate with Russia.
    is_moved_up = fact.via is Via.SETTING and fact.head < text.parents[fact.word] < fact.word
    is_setting = fact.role == WHEN or fact.role in lexicon.words("grammar.prepositions.setting")
    return is_moved_up and not is_setting and text.parents[fact.word] not in alignment.used


def _constructions(
    alignment: Alignment, fact: Fact, support: Support, seen: set[tuple[Via, int]]
) -> Iterator[Difference]:
    head, word = alignment.matching[fact.head], alignment.matching[fact.word]
    for hop in support.hops:
        if hop.via is Via.PRONOUN and (hop.via, hop.word) not in seen:
            seen.add((hop.via, hop.word))
            meant = word if hop.word in alignment.text.aliases(word.t) else head
            yield Difference(Phenomenon.REFERENCE, (hop.word,), meant.hypothesis, hop.word, meant.h)
    own = support.fact.via if support.fact else fact.via
    if support.fact and _is_doubtful(alignment, support.fact):
        yield _other_role(alignment, fact)
    vias = [support.via, *(hop.via for hop in support.hops)]
    vias += (own, fact.via) if own is not fact.via else ()
    widens = own is Via.REGION or not _WIDENING.isdisjoint(hop.via for hop in support.hops)
    if widens and support.fact and (polarity := alignment.polarity(support.fact.word)) is not Polarity.UPWARD:
        inference = Inference(Relation.FORWARD, "the hypothesis has a wider term", 0.9)
        yield Construction(Phenomenon.SYNTAX, word.text, word.hypothesis, word.t, word.h, inference, polarity)
    via = next((via for via in vias if via in _CONSTRUCTIONS), None)
    if via is not None and (via, fact.head) not in seen:
        seen.add((via, fact.head))
        phenomenon = Phenomenon.SYNTAX
        if (via is Via.CONVERSE and fact.role in _ORDERING) or (
            via is Via.COORDINATION and word.phenomenon is Phenomenon.TIME
        ):
            phenomenon = Phenomenon.TIME
        elif via is Via.CONTROL and any(
            each.word not in alignment.used for each in embedders(alignment.text.passage, head.t)
        ):
            phenomenon = Phenomenon.EMBEDDING
        ours = tuple(sorted({*head.text, *word.text}))
        copula = (fact.clause,) * (fact.clause != ROOT)
        theirs = tuple(sorted({*head.hypothesis, *word.hypothesis, *fact.marker, *copula}))
        inference = Inference(Relation.EQUIVALENT, *_CONSTRUCTIONS[via])
        yield Construction(phenomenon, ours, theirs, head.t, fact.head, inference)
