"""How one amount stands to another."""

import math

from textent.analysis.amounts import COUNT, RANK, SCORE, Amount
from textent.analysis.inference import Inference, interval_relation
from textent.analysis.units import conversion
from textent.edits import Relation

SLACK = 0.1
"""How far `about` and `nearly` reach by default, as a share of the figure."""
_HAIR = 1e-9
_ROUNDING = 0.03
"""How far a round or converted figure may lie from the true one."""
_REASONS = {
    Relation.EQUIVALENT: "the same amount",
    Relation.FORWARD: "the amount lies within that range",
    Relation.REVERSE: "the text's amount is less precise",
    Relation.EXCLUSION: "a different amount",
    Relation.INDEPENDENT: "the ranges only overlap",
}


def compare_amounts(text: Amount, hypothesis: Amount, slack: float) -> Inference | None:
    """Return the inference between two amounts, or None if they measure different things.

    `slack` is the relative tolerance of "about".
    """
    if (converted := conversion(text.unit, hypothesis.unit)) is None:
        return None
    factor, offset = converted
    text = text._replace(low=_tidy(text.low * factor + offset), high=_tidy(text.high * factor + offset))
    hypothesis = hypothesis._replace(low=_tidy(hypothesis.low), high=_tidy(hypothesis.high))
    if text.unit in (RANK, SCORE):
        if (text.low, text.high) == (hypothesis.low, hypothesis.high):
            return Inference(Relation.EQUIVALENT, f"the same {text.unit}", 0.98)
        return Inference(Relation.EXCLUSION, f"a different {text.unit}", 0.9)
    inexact = converted != (1, 0) or text.rounded or hypothesis.rounded
    rounded = (text.low, text.high) != (hypothesis.low, hypothesis.high) and (
        _rounds_to(text.low, hypothesis.low, inexact) and _rounds_to(text.high, hypothesis.high, inexact)
    )
    relation = interval_relation(_interval(text, slack), _interval(hypothesis, slack))
    if relation.entails:
        found = Inference(relation, _REASONS[relation], 0.98 if relation is Relation.EQUIVALENT else 0.95)
        return found.firm_if(hypothesis.bound != "nearly" or text.bound or text.low < hypothesis.low)
    if rounded and (text.bound == hypothesis.bound or not (text.bound or hypothesis.bound)):
        return Inference(Relation.EQUIVALENT, "the same amount, rounded", 0.8)
    are_bare = text.low == text.high and not (text.bound or hypothesis.bound)
    if relation.contradicts and are_bare and _rounds_to(hypothesis.low, text.low, inexact=False):
        return Inference(Relation.REVERSE, "the text's figure may be rounded", 0.6, firm=False)
    is_open = text.bound in ("above", "at least")
    if rounded or (text.low, text.high) == (hypothesis.low, hypothesis.high):
        if link := _same_figure(text, hypothesis):
            return link
    elif text.bound in ("about", "nearly") and hypothesis.bound not in ("", "about", "nearly", "exactly"):
        if interval_relation((text.low, text.high), _interval(hypothesis, slack)).entails:
            return Inference(Relation.FORWARD, _REASONS[Relation.FORWARD], 0.8)
    elif is_open and hypothesis.bound == "vague" and hypothesis.low / 1.5 <= text.low < hypothesis.high:
        return Inference(Relation.FORWARD, _REASONS[Relation.FORWARD], 0.8)
    return Inference(relation, _REASONS[relation], 0.9)


def _same_figure(text: Amount, hypothesis: Amount) -> Inference | None:
    """Return the inference between two amounts that differ only in their hedges or bounds."""
    loose = ("", "exactly", "about", "nearly")
    if hypothesis.bound == "exactly":
        return None
    if text.bound in loose[2:] and hypothesis.bound in ("", *loose[2:]):
        return Inference(Relation.EQUIVALENT, "about the same amount", 0.8, firm=text.bound == "about")
    is_round = _significant_digits(text.low) <= 2 and (text.low >= 20 or text.unit != COUNT)
    if hypothesis.bound in loose and (text.bound in ("at least", "at most") or (text.bound and is_round)):
        return Inference(Relation.REVERSE, "the text gives only a bound", 0.6, firm=False)
    if (text.bound, hypothesis.bound) in (("at least", "above"), ("at most", "below")):
        return Inference(Relation.REVERSE, "the text allows the bound itself", 0.6, firm=False)
    return None


def _interval(amount: Amount, slack: float) -> tuple[float, float]:
    low, high = amount.low, amount.high
    step = 1 if amount.unit == COUNT and low.is_integer() else _HAIR * max(abs(low), 1)
    match amount.bound:
        case "above" | "most":
            return low + step, math.inf
        case "below":
            return -math.inf, low - step
        case "at least":
            return low, math.inf
        case "at most":
            return -math.inf, high
        case "about":
            return low - slack * abs(low), high + slack * abs(high)
        case "nearly":
            return low - slack * abs(low), high
    return low, high


def _rounds_to(exact: float, figure: float, inexact: bool) -> bool:
    if abs(exact - figure) > _ROUNDING * abs(figure):
        return False
    digits = _significant_digits(figure)
    if inexact or exact == figure:
        return True
    # 98 people are not 100 people, but $2.49 million is $2.5 million.
    return (abs(figure) >= 1000 or not exact.is_integer()) and float(f"{exact:.{digits}g}") == figure


def _significant_digits(number: float) -> int:
    return len(f"{abs(number):.11e}".partition("e")[0].replace(".", "").rstrip("0")) or 1


def _tidy(number: float) -> float:
    return float(f"{number:.12g}")
