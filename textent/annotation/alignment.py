"""An order-free alignment of the hypothesis's words with the same words in the text."""

from textent.annotation.passage import ROOT, Passage


def align(text: Passage, hypothesis: Passage) -> dict[int, int]:
    """Map positions in the hypothesis to positions in the text, one to one.

    Where a word occurs several times, the occurrence with the most similar surroundings wins.
    """
    candidates = []
    for h, token in enumerate(hypothesis.tokens):
        matches = text.positions_by_lemma.get(token.lemma, ())
        if len(matches) == 1 and len(hypothesis.positions_by_lemma[token.lemma]) == 1:
            candidates.append((0, 0, h, matches[0]))
        elif matches:
            around = _surroundings(hypothesis, h)
            candidates += [(-len(around & _surroundings(text, t)), abs(t - h), h, t) for t in matches]
    alignment: dict[int, int] = {}
    taken = set()
    for _, _, h, t in sorted(candidates):
        if h not in alignment and t not in taken:
            alignment[h] = t
            taken.add(t)
    return alignment


def _surroundings(passage: Passage, position: int) -> set[object]:
    tokens = passage.tokens
    token = tokens[position]
    around: set[object] = {tokens[child].lemma for child in passage.children[position]}
    around.add(("role", token.dep))
    if token.head != ROOT:
        around.update((tokens[token.head].lemma, ("head", tokens[token.head].lemma)))
    if position:
        around.add(("after", tokens[position - 1].lemma))
    if position + 1 < len(tokens):
        around.add(("before", tokens[position + 1].lemma))
    return around
