"""The differences in what only one side says: words of the text left out, and words of the hypothesis added."""

from collections.abc import Container, Iterator

from textent import lexicon
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.bridges import nodes_in
from textent.analysis.alignment.differences import Difference, Omission
from textent.analysis.amounts import Amount
from textent.analysis.cues import cues
from textent.analysis.facts import Analysis
from textent.analysis.inference import Inference
from textent.analysis.names import PERSON, Name
from textent.analysis.polarity import Polarity, operators
from textent.analysis.scope import is_aside, predicate_scope
from textent.analysis.times import Time
from textent.annotation.dependencies import OBJECT, SUBJECTS, VERBAL
from textent.annotation.passage import ROOT
from textent.edits import Phenomenon, Relation

_DROPPED = Inference(Relation.FORWARD, "a modifier or a conjunct can be left out", 0.95)
_ADDED = Inference(Relation.REVERSE, "a restriction is added", 0.9)
_PRIVATIVE = Inference(Relation.INDEPENDENT, "this word may deny or doubt what it modifies", 0.8)
_ALTERNATIVE = Inference(Relation.FORWARD, "X ⇒ X or Y", 0.9)
_USUAL_SENSE = 0.6
"""The least probability that a term is a kind of its head. "Dog" means a hot dog only in a rare sense."""
_DENYING = frozenset(("seldom", "not", "no", "nobody", "without", "few"))
_PREMODIFIERS = frozenset(("amod", "compound", "nmod", "advmod", "npadvmod", "dep"))
_COMPLEMENTS = frozenset(("ccomp", "xcomp", "attr", "acomp", "oprd", "neg", "pcomp"))
_UNSUPPORTED = {
    Name: (Phenomenon.NAME, "the text does not name it here"),
    Amount: (Phenomenon.AMOUNT, "the text gives no such amount here"),
    Time: (Phenomenon.TIME, "the text gives no such time here"),
}


def omissions(alignment: Alignment, accounted: set[int]) -> Iterator[Difference]:
    """`accounted` holds the words of the text that other differences speak for."""
    text, used = alignment.text, alignment.used
    if not text.parsed:
        sentences = {text.tokens[t].sentence for t in used}
        if words := tuple(t for t in text.nodes if t not in used and text.tokens[t].sentence in sentences):
            yield Omission(None, words, (), words[0], ROOT)
        return
    matched = {pairing.t: pairing for pairing in alignment.pairings}
    for t, pairing in matched.items():
        if _has_lost_prefix(text, t, used):
            yield Omission(Phenomenon.SYNTAX, (t - 2, t - 1), (), t - 2, pairing.h, _PRIVATIVE)
        group = _conjuncts(text, t)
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


def _has_lost_prefix(text: Analysis, t: int, used: set[int]) -> bool:
    """Whether a word is matched without its "non-" or "ex-", which the parser has hung elsewhere."""
    if t < 2 or text.tokens[t - 1].form != "-" or t - 2 in used or text.parents.get(t - 2) == t:
        return False
    return not text.tokens[t - 2].space and text.tokens[t - 2].lemma in lexicon.words("grammar.privative")


def _conjuncts(side: Analysis, node: int) -> list[int]:
    """All the nodes that are conjoined with one, or none."""
    graph, top = side.graph, side.top(node)
    for word in (top, node):
        if others := graph.conjuncts(first := graph.first_conjunct(word)):
            return [member for each in (first, *others) if (member := side.stand_in(each)) != ROOT]
    return []


def _connective(side: Analysis, group: list[int]) -> int | None:
    """The "or" that joins them."""
    for member in group:
        for word in {member, side.top(member)}:
            for joint in side.passage.dependents(word, "cc"):
                if side.tokens[joint].lemma in ("or", "nor"):
                    return joint
    return None


def _coordination(alignment: Alignment, group: list[int], t: int) -> Iterator[Difference]:
    text, hypothesis, used = alignment.text, alignment.hypothesis, alignment.used
    joint = _connective(text, group)
    inverse = {pairing.t: pairing.h for pairing in alignment.pairings}
    kept = [member for member in group if member in used]
    if lost := [member for member in group if member not in used]:
        inference = _DROPPED if joint is None else Inference(Relation.REVERSE, "X or Y ⇒ X", 0.9)
        is_range = any(
            text.tokens[word].lemma == "between" and word in used for word in text.marker(text.top(t))
        )
        if is_range or (
            isinstance(text.mentions.get(t), Amount) and alignment.matching[inverse[t]].phenomenon
        ):
            inference = Inference(Relation.INDEPENDENT, "what is said of all these is not said of each", 0.8)
        polarity = alignment.polarity(t, lost[0])
        joints = [word for member in group for word in text.passage.dependents(text.top(member), "cc")] * (
            len(kept) == 1
        )
        words = tuple(sorted({*joints, *(word for member in lost for word in _phrase(text, member, used))}))
        phenomenon = (
            Phenomenon.SYNTAX if polarity is Polarity.UPWARD and joint is None else Phenomenon.QUANTIFIER
        )
        yield Omission(phenomenon, words, (), lost[0], inverse[t], inference, polarity)
    partners = [inverse[member] for member in kept if member in inverse]
    if len(partners) > 1:
        wanted = _connective(hypothesis, _conjuncts(hypothesis, partners[0]))
        if (
            (joint is None) != (wanted is None)
            and alignment.words.get(wanted or ROOT) is None
            and joint not in used
        ):
            ours, theirs = (
                tuple(word for member in members for word in side.passage.dependents(side.top(member), "cc"))
                for side, members in ((text, kept), (hypothesis, partners))
            )
            relation = Relation.FORWARD if joint is None else Relation.REVERSE
            inference = Inference(relation, "X and Y ⇒ X or Y", 0.9)
            yield Difference(
                Phenomenon.QUANTIFIER, ours, theirs, t, partners[0], inference, alignment.polarity(*kept)
            )


def _phrase(side: Analysis, node: int, matched: Container[int]) -> tuple[int, ...]:
    """A node's words, with its marker and all that hangs from it and is not matched."""
    top = node if node in side.parts else side.top(node)
    words = [*side.words(node), *side.marker(top) * (side.tokens[top].dep != "conj"), top]
    if node in side.parts:
        return tuple(sorted({*words, *side.passage.dependents(node, "det", "amod", "prep")}))
    seen = set(words)
    for word in words:
        fresh = [
            c
            for c in side.graph.children[word]
            if c not in matched
            and c not in seen
            and (side.tokens[c].dep != "conj" or word != top or side.tokens[top].dep != "conj")
        ]
        seen.update(fresh)
        words += fresh
    return tuple(word for word in sorted(seen) if word not in matched and side.tokens[word].form != ".")


def _dropping(alignment: Alignment, node: int, head: int, h: int) -> Inference:
    """What it does to a claim to leave out a node, apart from any operator above it."""
    text, hypothesis = alignment.text, alignment.hypothesis
    token, above, top = text.tokens[node], text.tokens[head], text.tokens[text.top(node)]
    if _is_privative(text, node, head) and not (token.lemma in ("former", "ex") and _was(hypothesis, h)):
        return _PRIVATIVE
    amount = text.mentions.get(node)
    if (
        isinstance(amount, Amount)
        and top.dep == "nummod"
        and (amount.bound in ("below", "at most") or not amount.high)
    ):
        return Inference(Relation.INDEPENDENT, "that may be none", 0.8)
    pairing = alignment.matching[h]
    term = f"{above.lemma} {token.lemma}" if top.dep == "prt" else f"{token.form.lower()} {above.lemma}"
    pos = "VERB" if top.dep == "prt" else "NOUN"
    if top.dep == "prt" or (
        node + 1 == head and above.pos == "NOUN" and alignment.thesaurus.has_term(term, pos)
    ):
        kind = alignment.thesaurus.infer((term, term, pos), (above.lemma, above.lemma, pos))
        if not (
            kind
            and kind.relation.entails
            and (kind.probability >= _USUAL_SENSE if pos == "NOUN" else kind.firm)
        ):
            return Inference(Relation.INDEPENDENT, f"“{term}” has a meaning of its own", 0.7, firm=False)
    is_optional = all(
        above.lemma not in lexicon.words(f"verbs.{kind}")
        for kind in ("needs_object", "ergative", "vague", "symmetric")
    )
    is_optional = is_optional and not hypothesis.fillers(h, OBJECT) and token.pos != "VERB"
    is_object = node in text.fillers(head, OBJECT) and not is_optional
    is_complement = (
        top.dep in _COMPLEMENTS
        and above.pos in VERBAL
        and above.lemma not in lexicon.words("verbs.perceiving")
    )
    if top.dep == "pcomp" or (
        top.dep == "xcomp"
        and hypothesis.fillers(h, OBJECT)
        and above.lemma not in lexicon.meanings("embedding.to")
    ):
        is_complement = False
    if top.dep == "ccomp" and (
        node < head or (hypothesis.fillers(h, OBJECT) and top.tag in ("VBD", "VBZ", "VBP"))
    ):
        is_complement = False
    if (is_object or is_complement) and not pairing.arguments and top.dep not in ("relcl", "acl"):
        return Inference(Relation.INDEPENDENT, "the verb may mean something else without it", 0.7, firm=False)
    return _DROPPED


def _is_privative(side: Analysis, node: int, head: int) -> bool:
    token = side.tokens[node]
    if token.dep == "pobj":
        is_inside = side.tokens[token.head].lemma == "in" and side.tokens[head].pos in VERBAL
        is_inside &= token.lemma != "case" or side.tokens[(node + 1) % len(side.tokens)].lemma == "of"
        return is_inside and token.lemma in lexicon.words("grammar.fictions")
    if any(cue.kind in _DENYING and node in cue.words for cue in cues(side.passage)):
        return True
    is_listed = not lexicon.words("grammar.privative").isdisjoint(
        (token.lemma, token.form.lower().rstrip("-"))
    )
    return (
        is_listed
        and side.tokens[node - 1].form != "-"
        and token.dep in _PREMODIFIERS
        and not side.is_name(head, PERSON)
    )


def _was(side: Analysis, h: int) -> bool:
    return side.tokens[side.top(h)].form in ("was", "were")


def additions(alignment: Alignment, accounted: set[int]) -> Iterator[Difference]:
    """`accounted` holds the words of the hypothesis that other differences speak for."""
    hypothesis, matching = alignment.hypothesis, alignment.matching
    matched = {
        *matching,
        *alignment.words,
        *(word for each in alignment.pairings for word in each.hypothesis),
    }
    spare = [
        node
        for node in nodes_in(hypothesis, alignment.sentence)
        if node not in matching and node not in accounted
    ]
    spare = [node for node in spare if not alignment.equal.keys() >= set(hypothesis.words(node))]
    done: set[int] = set()
    for node in spare:
        parent = hypothesis.parents[node] if hypothesis.parsed else ROOT
        partner = (
            next((member for member in _conjuncts(hypothesis, node) if member in matching), ROOT)
            if hypothesis.parsed
            else ROOT
        )
        if node not in done and (partner != ROOT or parent in matching):
            words = _phrase(hypothesis, node, matched)
            if found := _licensed(alignment, node, parent, partner, words):
                done.update(words)
                yield found
    for node in spare:
        if node not in done:
            mention = hypothesis.mentions.get(node)
            phenomenon, rule = _UNSUPPORTED[type(mention)] if mention else (None, "")
            inference = Inference(Relation.REVERSE, rule, 0.9, firm=False) if mention else None
            yield Difference(phenomenon, (), hypothesis.words(node), ROOT, node, inference)
    for negation in hypothesis.negations:
        first = negation.words[0]
        is_kept = negation.predicate in alignment.words or first in alignment.words
        if first in alignment.sentence and not is_kept and first not in done | accounted:
            inference = Inference(Relation.REVERSE, "the text does not deny this", 0.9, firm=False)
            yield Difference(Phenomenon.NEGATION, (), negation.words, ROOT, negation.predicate, inference)


def _licensed(
    alignment: Alignment, node: int, parent: int, partner: int, words: tuple[int, ...]
) -> Difference | None:
    """An alternative, or a phrase at a position where it makes the claim weaker."""
    hypothesis, matching = alignment.hypothesis, alignment.matching
    passage, top = hypothesis.passage, hypothesis.top(node)
    anchor = parent if partner == ROOT else partner
    t = alignment.words.get(anchor, matching[anchor].t)
    polarity, inference = alignment.polarity(t), _ADDED
    if partner != ROOT:
        group = _conjuncts(hypothesis, node)
        joints = [word for member in group for word in passage.dependents(hypothesis.top(member), "cc")]
        words = tuple(sorted({*words, *(word for word in joints if word not in alignment.words)}))
        if _connective(hypothesis, group) is not None:
            inference = _ALTERNATIVE
        # Only a conjunct in the reach of the same operators shares its partner's polarity.
        if any(anchor in o.scope and node not in o.scope for o in operators(passage)):
            polarity = Polarity.UPWARD
    elif (
        hypothesis.tokens[node].lemma == "one" and hypothesis.tokens[node].dep == "nummod" and len(words) == 1
    ):
        return Difference(
            Phenomenon.QUANTIFIER, (), words, t, node, Inference(Relation.EQUIVALENT, "a ⇒ one", 0.95)
        )
    elif node in hypothesis.parts and node not in hypothesis.mentions:
        lemma = hypothesis.tokens[node].lemma
        is_empty = lemma in ("kind", "sort", "type") or (
            lemma == "group" and alignment.text.tokens[t].tag == "NNS"
        )
        inference = Inference(Relation.EQUIVALENT, f"X ⇒ a {lemma} of X", 0.9)
        return (
            Difference(Phenomenon.QUANTIFIER, (), words, t, node, inference)
            if is_empty and not hypothesis.children[node]
            else None
        )
    elif node in hypothesis.quantifiers and hypothesis.quantifiers[node].force == "some" and len(words) == 1:
        if hypothesis.tokens[node].dep == "nsubj" and alignment.text.graph.is_passive(t):
            return Difference(
                Phenomenon.VOICE,
                (),
                words,
                t,
                node,
                Inference(Relation.EQUIVALENT, "Y is verbed ⇒ someone verbs Y", 0.9),
            )
    else:
        verb = hypothesis.top(parent)
        is_inside = (
            hypothesis.tokens[verb].pos not in VERBAL
            or hypothesis.tokens[top].head != verb
            or top in predicate_scope(passage, verb)
        )
        heads_more = any(child in matching and child < node for child in hypothesis.children[node])
        heads_more = heads_more and hypothesis.tokens[top].dep != "amod"
        if is_aside(passage, top) or not (is_inside or hypothesis.tokens[top].dep in SUBJECTS) or heads_more:
            return None
        excepts = any(
            hypothesis.tokens[word].lemma in ("than", "except", "but", "besides") for word in words[:1]
        )
        # "No possible way" and "every possible way" only stress the quantifier.
        stresses = hypothesis.tokens[node].lemma == "possible" and parent in hypothesis.quantifiers
        if excepts or (_is_privative(hypothesis, node, parent) and not stresses):
            return None
    if polarity is Polarity.UPWARD and inference is _ADDED:
        return None
    return Difference(Phenomenon.QUANTIFIER, (), words, t, node, inference, polarity)
