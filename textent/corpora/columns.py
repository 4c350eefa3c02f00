"""Find the columns that hold the text, the hypothesis, the label and the id."""

import re
from collections.abc import Sequence

from textent.corpora.options import ROLES, ReadOptions

USUAL_NAMES = {
    "text": "premise sentence1 sentencea text1 texta sent1 s1 t text retrievedcontexts retrievalcontext "
    "context contexts passage evidence doc document",
    "hypothesis": "hypothesis sentence2 sentenceb text2 textb sent2 s2 h hyp claim response actualoutput answer",
    "label": "goldlabel gold label labels entailmentlabel entailmentjudgment entailment value class judgment",
    "id": "id pairid uid guid idx index",
}
"""Each role's usual column names, in order of preference, without case or punctuation."""

ROW_INDEX = "column #1"
"""The name of a first column that has none, which is how pandas and R write their row index."""

_PUNCTUATION = re.compile(r"[\W_]+")


def find_columns(names: Sequence[str], options: ReadOptions) -> dict[str, str]:
    """Return the column for each role that has one."""
    by_plain_name = {plain_name(name): name for name in reversed(names)}
    found: dict[str, str] = {}
    for role in ROLES:
        if (chosen := getattr(options, role)) is None:
            continue
        if chosen in names:
            found[role] = chosen
        elif plain_name(chosen) in by_plain_name:
            found[role] = by_plain_name[plain_name(chosen)]
        elif chosen.isdecimal() and 1 <= int(chosen) <= len(names):
            found[role] = names[int(chosen) - 1]
    for role in ROLES:
        if getattr(options, role) is None:
            usual = (by_plain_name[name] for name in USUAL_NAMES[role].split() if name in by_plain_name)
            if column := next((name for name in usual if name not in found.values()), None):
                found[role] = column
    return found


def listed(names: Sequence[str]) -> str:
    """Return the column names for an error message, shortened if they are many or long."""
    shown = [repr(name if len(name) <= 40 else f"{name[:37]}...") for name in names[:20]]
    return ", ".join(shown + ["..."] * (len(names) > 20))


def plain_name(name: str) -> str:
    return _PUNCTUATION.sub("", name[:100]).casefold()
