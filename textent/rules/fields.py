"""The fields of a user's rule, as YAML files and tables spell them."""

from contextlib import suppress
from functools import lru_cache

from textent.rules.rule import Kind, Rule

FIELDS = ("text", "hypothesis", "sign", "probability", "both_ways")

_SYNONYMS = ("synonym", "synonymy", "equivalence", "equivalent", "paraphrase")
_POSITIVE = ("", "+", "⇒", "positive", "entails", "entailment", "supports", "hypernym", *_SYNONYMS)
_NEGATIVE = ("-", "−", "–", "⇏", "negative", "contradicts", "contradiction", "refutes", "antonym", "antonymy")
_ENTAILS = dict.fromkeys(_POSITIVE, True) | dict.fromkeys(_NEGATIVE, False)
_TRUTHS = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)
_LONGEST_SIDE = 500


def word_rules(source: str, text: str, hypothesis: str, *terms: str) -> list[Rule]:
    """Return the rule that the values of `FIELDS` state, and its reverse if it holds both ways."""
    text, hypothesis = " ".join(text.lower().split()), " ".join(hypothesis.lower().split())
    if not (text and hypothesis):
        raise ValueError("a rule needs both a text and a hypothesis, as two cells or two fields")
    if max(len(text), len(hypothesis)) > _LONGEST_SIDE:
        raise ValueError(f"a side of a rule may have at most {_LONGEST_SIDE} characters")
    entails, probability, both_ways = parse_terms(*terms)
    kind = (Kind.SYNONYM if both_ways else Kind.HYPERNYM) if entails else Kind.CONTRADICTION
    rules = [Rule(text, hypothesis, kind, probability, source)]
    if both_ways:
        rules.append(Rule(hypothesis, text, kind, probability, source))
    return rules


@lru_cache(maxsize=4096)
def parse_terms(sign: str, probability: str, both_ways: str) -> tuple[bool, float, bool]:
    """Return whether the rule entails, its probability, and whether it holds both ways."""
    if (entails := sign_entails(sign)) is None:
        raise ValueError(f"the sign must be + (entails) or - (contradicts), not {sign!r:.60}")
    stated = both_ways.strip().lower()
    if (symmetric := _TRUTHS.get(stated) if stated else _plain(sign) in _SYNONYMS) is None:
        raise ValueError(f"both_ways must be true or false, not {both_ways!r:.60}")
    return entails, _probability(probability.strip()), symmetric


def sign_entails(sign: str) -> bool | None:
    """Return True for a sign that entails, False for one that contradicts, and None for any other text."""
    return _ENTAILS.get(_plain(sign))


def _plain(sign: str) -> str:
    # A spreadsheet's user types '+ to keep it from starting a formula.
    return sign.strip().lstrip("'").lower()


def _probability(written: str) -> float:
    with suppress(ValueError):
        number = float(written.removesuffix("%").replace(",", ".") or 1)
        if 0 < (probability := number / 100 if written.endswith("%") else number) <= 1:
            return probability
    raise ValueError(f"the probability must be above 0 and at most 1, not {written!r:.60}")
