"""An order-free alignment of the hypothesis's words with the same words in the text."""

from textent.annotation.passage import ROOT, Passage


def align(text: Passage, hypothesis: Passage) -> dict[int, int]:
    """Map positions in the hypothesis to positions in the text, one to one.

    Words are the same if they share a lemma, or else a form, since a tagger may read one word in two ways.
    Where a word occurs several times, the occurrence with the most similar surroundings wins.
    """
    in_text = text.positions_by_lemma
    alignment: dict[int, int] = {}
    repeated = []
    for lemma, wanted in hypothesis.positions_by_lemma.items():
        if (found := in_text.get(lemma)) is None:
            continue
        if len(found) == 1 == len(wanted):
            alignment[wanted[0]] = found[0]
        else:
            repeated.append((found, wanted))
    # From the right, so that a noun is placed before its determiner.
    for found, wanted in reversed(repeated):
        _choose(text, hypothesis, found, wanted, alignment)
    if len(alignment) < len(hypothesis):
        _align_forms(text, hypothesis, alignment)
    return dict(sorted(alignment.items()))


def _choose(
    text: Passage, hypothesis: Passage, found: list[int], wanted: list[int], alignment: dict[int, int]
) -> None:
    surroundings = [(t, _surroundings(text, t)) for t in found]
    candidates = []
    for h in wanted:
        around = _surroundings(hypothesis, h)
        head = alignment.get(hypothesis.tokens[h].head)
        rivals = sorted(
            [
                (-len(around & other) - 2 * (text.tokens[t].head == head), abs(t - h), h, t)
                for t, other in surroundings
            ]
        )
        candidates += rivals[: len(wanted)]
    taken = set()
    for _, _, h, t in sorted(candidates):
        if h not in alignment and t not in taken:
            alignment[h] = t
            taken.add(t)


def _align_forms(text: Passage, hypothesis: Passage, alignment: dict[int, int]) -> None:
    missing: dict[str, list[int]] = {}
    for h, token in enumerate(hypothesis.tokens):
        if h not in alignment:
            missing.setdefault(token.form.lower(), []).append(h)
    taken = set(alignment.values())
    for t, token in enumerate(text.tokens):
        if (wanted := missing.get(token.form.lower())) and t not in taken:
            alignment[wanted.pop(0)] = t


def _surroundings(passage: Passage, position: int) -> set[object]:
    tokens = passage.tokens
    token = tokens[position]
    around: set[object] = {
        ("role", token.dep),
        ("after", tokens[position - 1].lemma if position else ""),
        ("before", tokens[position + 1].lemma if position + 1 < len(tokens) else ""),
    }
    for child in passage.children[position]:
        around.add(tokens[child].lemma)
    if token.head != ROOT:
        head = tokens[token.head].lemma
        around.update((head, ("head", head)))
    return around
