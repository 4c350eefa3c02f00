"""Choose, for each sentence of the hypothesis, the alignment that leaves least to explain."""

from collections.abc import Iterator

from textent.analysis.alignment.additions import additions
from textent.analysis.alignment.alignment import Alignment
from textent.analysis.alignment.assertion import embeddings
from textent.analysis.alignment.bridges import bridges
from textent.analysis.alignment.by_roles import Matching, RoleSearch
from textent.analysis.alignment.denials import denials
from textent.analysis.alignment.differences import Construction, Denial, Difference, Embedding, Omission, Swap
from textent.analysis.alignment.in_order import in_order
from textent.analysis.alignment.omissions import omissions
from textent.analysis.alignment.pairings import Pairings
from textent.analysis.alignment.quantities import quantities
from textent.analysis.alignment.structure import structural_differences
from textent.analysis.alignment.support import Supports
from textent.analysis.embedding import Force
from textent.analysis.facts import Analysis, analyse
from textent.analysis.thesaurus import is_users, thesaurus_of
from textent.annotation.passage import Passage, kept_with_passage
from textent.edits import Phenomenon
from textent.rules.book import RuleBook

_MOST_SENTENCES = 2
"""How many sentences of the text are tried for a match in the same order."""
_PROVED = 0.6
"""An alignment that costs less than this has no gap."""
_FORCE_COSTS = {Force.TRUE: 0.1, Force.REPORTED: 0.7}


def align(text: Passage, hypothesis: Passage, book: RuleBook) -> list[Alignment]:
    """Return one alignment for each sentence of the hypothesis that says anything. It is worked out once."""
    code = book.language.code
    kept, key = _alignments(hypothesis), (analyse(text, code), book)
    if (found := kept.get(key)) is None:
        found = kept[key] = list(_align(key[0], analyse(hypothesis, code), book))
    return found


@kept_with_passage
def _alignments(hypothesis: Passage) -> dict[tuple[Analysis, RuleBook], list[Alignment]]:
    return {}


def _align(text: Analysis, hypothesis: Analysis, book: RuleBook) -> Iterator[Alignment]:
    pairings = Pairings(text, hypothesis, thesaurus_of(book))
    pairings.bridges = bridges(pairings)
    supports = Supports(pairings)
    has_own_rule = any(is_users(bridge.inference) for some in pairings.bridges.values() for bridge in some)
    for sentence in pairings.hypothesis.sentences:
        if not (nodes := pairings.hypothesis.nodes_in(sentence)):
            continue
        found = []
        for ours in _nearest_sentences(pairings, nodes):
            if matched := in_order(pairings, ours, sentence):
                found.append(_compared(pairings, supports, sentence, *matched))
        if pairings.text.parsed and (has_own_rule or min(map(_cost, found), default=_PROVED) >= _PROVED):
            searched = RoleSearch(pairings, supports, nodes).matchings()
            found += [_compared(pairings, supports, sentence, matching, None) for matching in searched]
        found = found or [_compared(pairings, supports, sentence, {}, None)]
        yield min(found, key=_cost) if len(found) > 1 else found[0]


def _nearest_sentences(pairings: Pairings, nodes: list[int]) -> list[range]:
    text = pairings.text
    if len(text.sentences) == 1:
        return text.sentences
    wanted = {pairings.hypothesis.tokens[node].lemma for node in nodes}
    shared = [
        len(wanted.intersection([text.tokens[t].lemma for t in sentence])) for sentence in text.sentences
    ]
    ranked = sorted(range(len(shared)), key=lambda sentence: -shared[sentence])
    return [text.sentences[each] for each in ranked[:_MOST_SENTENCES] if shared[each] >= max(shared) - 1]


def _compared(
    pairings: Pairings, supports: Supports, sentence: range, matching: Matching, equal: dict[int, int] | None
) -> Alignment:
    """Return the alignment of a matching, with its differences."""
    alignment = Alignment(pairings, supports, sentence, matching, equal)
    denied = denials(alignment)
    embedded = list(embeddings(alignment, denied)) if alignment.text.parsed else []
    frames = [difference for difference in embedded if isinstance(difference, Embedding)]
    alignment.differences = [*denied]
    alignment.differences += [
        *embedded,
        *structural_differences(alignment),
        *(quantities(alignment, denied) if alignment.text.parsed else ()),
        *omissions(alignment, {word for frame in frames for word in frame.text}),
        *additions(alignment, {word for frame in frames for word in frame.hypothesis}),
    ]
    return alignment


def _cost(alignment: Alignment) -> float:
    unresolved = sum(p.phenomenon is Phenomenon.REFERENCE and not p.inference for p in alignment.pairings)
    return sum(map(_cost_of, alignment.differences)) + _PROVED * unresolved


def _cost_of(difference: Difference) -> float:
    """Return a rough cost: almost 0 for a step of a proof, 1 for a contradiction, and more for a gap."""
    if isinstance(difference, Denial):
        return 1.0 if (len(difference.in_text) + len(difference.in_hypothesis)) % 2 else 0.1
    if isinstance(difference, Embedding):
        lifted = max((_FORCE_COSTS.get(each.force, 1.2) for each in difference.in_text), default=0.1)
        return len(difference.hypothesis) + lifted
    if isinstance(difference, Swap):
        return 1.3
    if difference.is_harmless:
        return 0.001
    if (inference := difference.inference) is None:
        if not difference.text:
            return 2.3
        return 0.3 if difference.phenomenon is Phenomenon.REFERENCE else 2.0
    if is_users(inference):
        return -0.5
    relation = difference.polarity.project(inference.relation)
    if relation.entails:
        return 0.1 if inference.firm else 1.1
    if relation.contradicts:
        return 1.0 if inference.firm else 1.6
    if isinstance(difference, Omission):
        return 1.4
    return 2.1 if isinstance(difference, Construction) or not difference.text else 1.5
