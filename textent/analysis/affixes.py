"""Words that differ by a negative affix: safe and unsafe, harmful and harmless."""

from textent.analysis.inference import Inference
from textent.annotation.passage import Token
from textent.edits import Relation

DENIES = 0.95
"""The probability that one negation more contradicts."""
_SURE_PREFIXES = ("un", "non", "non-")
_PREFIXES = (*_SURE_PREFIXES, "in", "im", "il", "ir", "dis")


def by_affix(said: Token, wanted: Token, known: Inference | None) -> Inference | None:
    """Return the inference if one word is the other with a negative affix.

    A prefix such as in- is often no negation, so it counts only if `known`, from the rules, opposes the two.
    """
    for one, other in ((said.lemma, wanted.lemma), (said.form.lower(), wanted.form.lower())):
        short, long = sorted((one, other), key=len)
        prefix = long.removesuffix(short)
        if prefix in _PREFIXES or (long.endswith("less") and short == long[:-4] + "ful"):
            describes = bool({said.pos, wanted.pos} & {"ADJ", "ADV"})
            if (describes and prefix in _SURE_PREFIXES) or (known and known.relation.contradicts):
                # Unlocking is not just any failure to lock.
                relation = Relation.NEGATION if describes else Relation.EXCLUSION
                return Inference(relation, f"{one} ⇏ {other} (negative affix)", DENIES)
    return None
