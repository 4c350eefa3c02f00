"""The differences in what only one side says: words of the text left out, and words of the hypothesis added."""

from collections.abc import Container, Iterator

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.differences import UNSUPPORTED, Difference, Omission
from textent.analysis.alignment.stray_words import stray_words
from textent.analysis.amounts import Amount
from textent.analysis.cues import cues
from textent.analysis.facts import Analysis
from textent.analysis.inference import Inference
from textent.analysis.names import PERSON, Name
from textent.analysis.phrases import lower_words
from textent.analysis.polarity import Polarity, operators
from textent.analysis.scope import is_aside, is_definite, predicate_scope
from textent.analysis.times import Time
from textent.analysis.units import conversion
from textent.annotation.dependencies import MODIFIER, OBJECT, SUBJECT, SUBJECTS, VERBAL
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon, Relation

_DROPPED = Inference(Relation.FORWARD, "a modifier or a conjunct can be left out", 0.95)
_ADDED = Inference(Relation.REVERSE, "a restriction is added", 0.9)
_PRIVATIVE = Inference(Relation.INDEPENDENT, "this word may deny or doubt what it modifies", 0.8)
_ALTERNATIVE = Inference(Relation.FORWARD, "X ⇒ X or Y", 0.9)
_USUAL_SENSE = 0.6
"""The least probability that a term is a kind of its head. "Dog" means a hot dog only in a rare sense."""
_JOINT_REACH = 8
"""How many words after some conjuncts a "together" may still speak of them."""
_DENYING = frozenset(("seldom", "not", "no", "nobody", "without", "few"))
_PREMODIFIERS = frozenset(("amod", "compound", "nmod", "advmod", "npadvmod", "dep"))
_COMPLEMENTS = frozenset(("ccomp", "xcomp", "attr", "acomp", "oprd", "neg"))
_NEEDING_OBJECTS = ("needs_object", "ergative", "vague", "symmetric")
_PHENOMENA = {Name: Phenomenon.NAME, Amount: Phenomenon.AMOUNT, Time: Phenomenon.TIME}


def omissions(alignment: Alignment, accounted: set[int]) -> Iterator[Difference]:
    """Yield the differences in what only the text says. `accounted` holds words that other differences cover."""
    text, used = alignment.text, alignment.used
    if not text.parsed:
        sentences = {text.tokens[t].sentence for t in used}
        if words := tuple(t for t in text.nodes if t not in used and text.tokens[t].sentence in sentences):
            yield Omission(None, words, (), words[0], ROOT)
        return
    matched = {pairing.t: pairing for pairing in alignment.pairings}
    for t, pairing in matched.items():
        group = _conjuncts(text, t)
        if stray := stray_words(alignment, t, is_conjunct=bool(group)):
            yield Omission(Phenomenon.SYNTAX, stray, (), stray[0], pairing.h, _PRIVATIVE)
        for node in text.children[t]:
            top = text.top(node)
            if node in used or node in group or node in accounted or text.tokens[top].dep == "conj":
                continue
            if used.isdisjoint(_conjuncts(text, node)):
                # A subject is outside its verb's negation, yet to drop it is to deny more.
                polarity = alignment.polarity(t if text.tokens[top].dep in SUBJECTS else node)
                phenomenon = Phenomenon.SYNTAX if polarity is Polarity.UPWARD else Phenomenon.QUANTIFIER
                inference = _dropping(alignment, node, t, pairing.h)
                words = _phrase(text, node, used)
                yield Omission(phenomenon, words, (), node, pairing.h, inference, polarity)
        if t in group and t == next(member for member in group if member in matched):
            yield from _coordination(alignment, group, t)


def _conjuncts(side: Analysis, node: int) -> list[int]:
    """Return all the nodes that are conjoined with one, or none."""
    if not side.graph.has_conjuncts:
        return []
    graph, words = side.graph, [side.top(node), node]
    if isinstance(amount := side.mentions.get(node), Amount):
        # In "2 and 3 euros" the node is the unit, but it is the numbers that are conjoined.
        words += [word for word in amount.span if graph.first_conjunct(word) not in amount.span]
    for word in words:
        if others := graph.conjuncts(first := graph.first_conjunct(word)):
            return [member for each in (first, *others) if (member := side.stand_in(each)) != ROOT]
    return []


def _conjunctions(side: Analysis, members: list[int]) -> list[int]:
    """Return the "and" and "or" that hang from some conjuncts."""
    heads = sorted({word for member in members for word in (member, side.top(member))})
    return [word for head in heads for word in side.passage.dependents(head, "cc")]


def _disjunction(side: Analysis, group: list[int]) -> int | None:
    """Return the "or" that joins some conjuncts, if one does."""
    return next(
        (word for word in _conjunctions(side, group) if side.tokens[word].lemma in ("or", "nor")), None
    )


def _coordination(alignment: Alignment, group: list[int], t: int) -> Iterator[Difference]:
    """Yield the conjuncts that are left out, and an "and" that has become an "or" or the reverse."""
    text, hypothesis, used = alignment.text, alignment.hypothesis, alignment.used
    our_or = _disjunction(text, group)
    inverse = {pairing.t: pairing.h for pairing in alignment.pairings}
    kept = [member for member in group if member in used]
    if lost := [member for member in group if member not in used]:
        inference = _DROPPED if our_or is None else Inference(Relation.REVERSE, "X or Y ⇒ X", 0.9)
        is_range = any(
            text.tokens[word].lemma == "between" and word in used for word in text.marker(text.top(t))
        )
        is_joint = any(
            token.lemma in lexicon.words("grammar.joint")
            for token in text.tokens[t : lost[-1] + _JOINT_REACH]
        )
        if is_range or is_joint or isinstance(text.mentions.get(t), Amount):
            inference = Inference(Relation.INDEPENDENT, "what is said of all these is not said of each", 0.8)
        elif our_or is None and _shares_amount(alignment, group, lost):
            inference = Inference(
                Relation.INDEPENDENT, "the amount may be of all these together", 0.7, firm=False
            )
        polarity = alignment.polarity(t, lost[0])
        words = {word for member in lost for word in _phrase(text, member, used)}
        words.update(_conjunctions(text, group) if len(kept) == 1 else ())
        is_plain = polarity is Polarity.UPWARD and our_or is None
        phenomenon = Phenomenon.SYNTAX if is_plain else Phenomenon.QUANTIFIER
        yield Omission(phenomenon, tuple(sorted(words)), (), lost[0], inverse[t], inference, polarity)
    if len(partners := [inverse[member] for member in kept if member in inverse]) > 1:
        their_or = _disjunction(hypothesis, _conjuncts(hypothesis, partners[0]))
        if (our_or is None) != (their_or is None) and their_or not in alignment.words and our_or not in used:
            sides = tuple(_conjunctions(text, kept)), tuple(_conjunctions(hypothesis, partners))
            inference = Inference(
                Relation.FORWARD if our_or is None else Relation.REVERSE, "X and Y ⇒ X or Y", 0.9
            )
            yield Difference(
                Phenomenon.QUANTIFIER, *sides, t, partners[0], inference, alignment.polarity(*kept)
            )


def _shares_amount(alignment: Alignment, group: list[int], lost: list[int]) -> bool:
    """Return whether a kept amount may be the total of some conjuncts: "ten men and women", "A and B won 12"."""
    text = alignment.text
    counted = (
        [] if any(text.amounts_of(member) or text.force(member) != "a" for member in lost) else group[:1]
    )
    for fact in text.facts_under(group[0]):
        counted += text.fillers(fact.head, OBJECT) if fact.role == SUBJECT else ()
    return any(
        node in alignment.used and isinstance(amount := text.mentions.get(node), Amount) and amount.high > 1
        for noun in counted
        for node in (noun, *text.fillers(noun, MODIFIER))
    )


def _phrase(side: Analysis, node: int, matched: Container[int]) -> tuple[int, ...]:
    """Return a node's words, with its marker and all that hangs from it and is not matched."""
    top = node if node in side.parts else side.top(node)
    is_conjunct = side.tokens[top].dep == "conj"
    words = [*side.words(node), *(() if is_conjunct else side.marker(top)), top]
    if node in side.parts:
        return tuple(sorted({*words, *side.passage.dependents(node, "det", "amod", "prep")}))
    seen = set(words)
    later = side.passage.dependents(top, "conj") if is_conjunct else ()
    for word in words:
        fresh = [
            each
            for each in side.graph.children[word]
            if not (each in matched or each in seen or each in later)
        ]
        seen.update(fresh)
        words += fresh
    return tuple(word for word in sorted(seen) if word not in matched and side.tokens[word].form != ".")


def _dropping(alignment: Alignment, node: int, head: int, h: int) -> Inference:
    """Return the inference from leaving out a node, before any operator above it is applied."""
    text = alignment.text
    token, dep = text.tokens[node], text.top_token(node).dep
    is_past = token.lemma in ("former", "ex") and alignment.hypothesis.top_token(h).form in ("was", "were")
    if _is_privative(text, node, head) and not is_past:
        return _PRIVATIVE
    if _is_limiting(text, node):
        return Inference(Relation.INDEPENDENT, "this phrase limits what is claimed", 0.8)
    if _is_condition(text, node):
        return Inference(Relation.INDEPENDENT, "this phrase may state a condition", 0.7, firm=False)
    amount = text.mentions.get(node)
    if (
        isinstance(amount, Amount)
        and dep == "nummod"
        and (amount.bound in ("below", "at most") or not amount.high)
    ):
        return Inference(Relation.INDEPENDENT, "that may be none", 0.8)
    is_duration = (
        isinstance(amount, Amount)
        and conversion(amount.unit, "day")
        and text.tokens[token.head].lemma == "for"
    )
    if is_duration and text.tokens[head].lemma in lexicon.words("verbs.creating"):
        return Inference(Relation.INDEPENDENT, "what went on for a time need not have been finished", 0.7)
    is_state = text.tokens[head].pos == "ADJ" or text.tokens[head].lemma in lexicon.words("verbs.stative")
    is_for_some = is_state and dep == "pobj" and text.tokens[token.head].lemma == "for" and not is_duration
    if is_for_some or (text.is_generic(head) and not is_aside(text.passage, text.top(node))):
        return Inference(Relation.INDEPENDENT, "what holds for some need not hold for all", 0.7, firm=False)
    if node in text.parts and is_definite(alignment.hypothesis.passage, h):
        return Inference(Relation.INDEPENDENT, "the text speaks of only a part", 0.7, firm=False)
    if term := _idiom(alignment, node, head):
        return Inference(Relation.INDEPENDENT, f"“{term}” has a meaning of its own", 0.7, firm=False)
    if (
        dep not in ("relcl", "acl")
        and not alignment.matching[h].arguments
        and _is_needed(alignment, node, head, h)
    ):
        return Inference(Relation.INDEPENDENT, "the verb may mean something else without it", 0.7, firm=False)
    return _DROPPED


def _is_limiting(side: Analysis, node: int) -> bool:
    """Return whether a node is either word of a phrase such as "at best"."""
    forms = lower_words(side.passage)
    phrases = [" ".join(forms[start : start + 2]) for start in (node - 1, node)]
    if (token := side.tokens[node]).dep == "pobj":
        phrases.append(f"{forms[token.head]} {token.lemma}")
    return not lexicon.words("grammar.limiting").isdisjoint(phrases)


def _is_condition(side: Analysis, node: int) -> bool:
    """Return whether a phrase may say when a prediction holds, as in "with luck, it will"."""
    for word in side.own_marker(node)[:1]:
        preposition = side.tokens[word]
        if preposition.lemma in lexicon.words("grammar.prepositions.conditional"):
            auxiliaries = side.passage.dependents(preposition.head, "aux")
            modals = [each for each in auxiliaries if side.tokens[each].tag == "MD"]
            return bool(modals) and (word < modals[0] or preposition.lemma == "without")
    return False


def _idiom(alignment: Alignment, node: int, head: int) -> str:
    """Return the term that a word makes with its head, if that is no kind of the head: "hot dog", "give up"."""
    text, thesaurus = alignment.text, alignment.thesaurus
    token, lemma = text.tokens[node], text.tokens[head].lemma
    is_particle = text.top_token(node).dep == "prt"
    term, pos = (
        (f"{lemma} {token.lemma}", "VERB") if is_particle else (f"{token.form.lower()} {lemma}", "NOUN")
    )
    if not is_particle and not (
        node + 1 == head and text.tokens[head].pos == pos and thesaurus.has_term(term, pos)
    ):
        return ""
    kind = thesaurus.infer((term, term, pos), (lemma, lemma, pos))
    is_kind = (
        kind and kind.relation.entails and (kind.firm if is_particle else kind.probability >= _USUAL_SENSE)
    )
    return "" if is_kind else term


def _is_needed(alignment: Alignment, node: int, head: int, h: int) -> bool:
    """Return whether a node is an object or a complement on which its verb's sense depends."""
    text = alignment.text
    verb, top = text.tokens[head], text.top_token(node)
    keeps_object = bool(alignment.hypothesis.fillers(h, OBJECT))
    if node in text.fillers(head, OBJECT):
        is_listed = any(verb.lemma in lexicon.words(f"verbs.{kind}") for kind in _NEEDING_OBJECTS)
        if is_listed or keeps_object or text.tokens[node].pos == "VERB":
            return True
    if (
        top.dep not in _COMPLEMENTS
        or verb.pos not in VERBAL
        or verb.lemma in lexicon.words("verbs.perceiving")
    ):
        return False
    if top.dep == "xcomp":
        return not keeps_object or verb.lemma in lexicon.meanings("embedding.to")
    is_spliced = top.dep == "ccomp" and (node < head or (keeps_object and top.tag in ("VBD", "VBZ", "VBP")))
    return not is_spliced


def _is_privative(side: Analysis, node: int, head: int) -> bool:
    """Return whether a modifier denies or doubts its head: "former", "hardly", "in a dream"."""
    token = side.tokens[node]
    if token.dep == "pobj":
        if side.tokens[token.head].lemma == "per":
            return side.tokens[head].pos == "NOUN" and head not in side.mentions
        preposition = side.tokens[token.head]
        is_inside = preposition.lemma == "in" and side.tokens[preposition.head].pos in VERBAL
        is_inside &= token.lemma != "case" or side.tokens[(node + 1) % len(side.tokens)].lemma == "of"
        return is_inside and token.lemma in lexicon.words("grammar.fictions")
    if any(cue.kind in _DENYING and node in cue.words for cue in cues(side.passage)):
        return True
    if node > 1 and side.tokens[node - 1].form == "-":
        # The parser splits "would-be" into three words.
        return side.passage.phrase(range(node - 2, node + 1)).lower() in lexicon.words("grammar.privative")
    is_listed = not lexicon.words("grammar.privative").isdisjoint(
        (token.lemma, token.form.lower().rstrip("-"))
    )
    return is_listed and token.dep in _PREMODIFIERS and not side.is_name(head, PERSON)


def additions(alignment: Alignment, accounted: set[int]) -> Iterator[Difference]:
    """Yield the differences in what only the hypothesis says. `accounted` holds words that other differences cover."""
    hypothesis, matching = alignment.hypothesis, alignment.matching
    matched = {
        *matching,
        *alignment.words,
        *(word for each in alignment.pairings for word in each.hypothesis),
    }
    spare = [
        node
        for node in hypothesis.nodes_in(alignment.sentence)
        if not (node in matching or node in accounted)
    ]
    spare = [node for node in spare if not alignment.equal.keys() >= set(hypothesis.words(node))]
    done: set[int] = set()
    for node in spare if hypothesis.parsed else ():
        if node not in done and (found := _weakening(alignment, node, matched)):
            done.update(found.hypothesis)
            yield found
    for node in spare:
        if node not in done:
            phenomenon = _PHENOMENA[type(hypothesis.mentions[node])] if node in hypothesis.mentions else None
            inference = UNSUPPORTED[phenomenon] if phenomenon else None
            yield Difference(phenomenon, (), hypothesis.words(node), ROOT, node, inference)
    for _, words, predicate, _, _ in hypothesis.negations:
        is_kept = predicate in alignment.words or words[0] in alignment.words
        if words[0] in alignment.sentence and not is_kept and words[0] not in done | accounted:
            yield Difference(
                Phenomenon.NEGATION, (), words, ROOT, predicate, UNSUPPORTED[Phenomenon.NEGATION]
            )


def _weakening(alignment: Alignment, node: int, matched: set[int]) -> Difference | None:
    """Return the difference for an added alternative, empty word or restriction, which may claim nothing more."""
    hypothesis, matching = alignment.hypothesis, alignment.matching
    group = _conjuncts(hypothesis, node)
    anchor = next((member for member in group if member in matching), hypothesis.parents[node])
    if anchor not in matching:
        return None
    t, words = alignment.words.get(anchor, matching[anchor].t), _phrase(hypothesis, node, matched)
    polarity, inference = alignment.polarity(t), _ADDED
    if anchor in group:
        words = tuple(sorted({*words, *set(_conjunctions(hypothesis, group)).difference(alignment.words)}))
        inference = _ADDED if _disjunction(hypothesis, group) is None else _ALTERNATIVE
        # Only a conjunct in the reach of the same operators shares its partner's polarity.
        if any(anchor in each.scope and node not in each.scope for each in operators(hypothesis.passage)):
            polarity = Polarity.UPWARD
    elif empty := _empty_word(alignment, node, t, words):
        return empty
    elif not _restricts(alignment, node, anchor, words):
        return None
    if polarity is Polarity.UPWARD and inference is _ADDED:
        return None
    return Difference(Phenomenon.QUANTIFIER, (), words, t, node, inference, polarity)


def _empty_word(alignment: Alignment, node: int, t: int, words: tuple[int, ...]) -> Difference | None:
    """Return an added "one", "a group of" or "someone" that says only what the text implies."""
    text, hypothesis = alignment.text, alignment.hypothesis
    token, phenomenon = hypothesis.tokens[node], Phenomenon.QUANTIFIER
    is_group = token.lemma in ("kind", "sort", "type") or (
        token.lemma == "group" and text.tokens[t].tag == "NNS"
    )
    if (token.lemma, token.dep, len(words)) == ("one", "nummod", 1):
        inference = Inference(Relation.EQUIVALENT, "a ⇒ one", 0.95)
    elif is_group and node in hypothesis.parts and not hypothesis.children[node]:
        inference = Inference(Relation.EQUIVALENT, f"X ⇒ a {token.lemma} of X", 0.9)
    elif _is_someone(hypothesis, node, words) and token.dep == "nsubj" and text.graph.is_passive(t):
        phenomenon, inference = (
            Phenomenon.VOICE,
            Inference(Relation.EQUIVALENT, "Y is verbed ⇒ someone verbs Y", 0.9),
        )
    else:
        return None
    return Difference(phenomenon, (), words, t, node, inference)


def _is_someone(side: Analysis, node: int, words: tuple[int, ...]) -> bool:
    return len(words) == 1 and side.force(node) == "some"


def _restricts(alignment: Alignment, node: int, parent: int, words: tuple[int, ...]) -> bool:
    """Return whether an added phrase only narrows the word that it hangs from."""
    hypothesis = alignment.hypothesis
    if node in hypothesis.parts and node not in hypothesis.mentions:
        return False
    if _is_someone(hypothesis, node, words):
        return True
    passage, top, verb = hypothesis.passage, hypothesis.top(node), hypothesis.top(parent)
    is_in_clause = (
        passage[verb].pos in VERBAL and passage[top].head == verb and passage[top].dep not in SUBJECTS
    )
    if is_aside(passage, top) or (is_in_clause and top not in predicate_scope(passage, verb)):
        return False
    heads_more = any(child in alignment.matching and child < node for child in hypothesis.children[node])
    excepts = any(passage[word].lemma in ("than", "except", "but", "besides") for word in words[:1])
    if excepts or (heads_more and passage[top].dep != "amod"):
        return False
    # "No possible way" and "every possible way" only stress the quantifier.
    stresses = passage[node].lemma == "possible" and parent in hypothesis.quantifiers
    return stresses or not _is_privative(hypothesis, node, parent)
