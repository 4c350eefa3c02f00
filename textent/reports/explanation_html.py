"""An explanation as HTML, for notebooks and the report page."""

from collections.abc import Sequence
from functools import cache, partial
from html import escape
from pathlib import Path

from textent.reports.explanation import (
    EngineSection,
    change_in_words,
    claim_predictions,
    confidence_in_words,
    explanation_of,
    rule_in_words,
)
from textent.reports.marks import LEGEND, Mark, MarkedText, mark_of
from textent.verdicts import Prediction

_CLASSES = {mark: mark.name.lower() for mark in Mark}
_as_content = partial(escape, quote=False)


def explanation_html(prediction: Prediction, by_claim: Sequence[Prediction] = ()) -> str:
    """Return the explanation with its CSS, which affects nothing else on the page."""
    body = "".join(map(_fragment, (prediction, *by_claim)))
    return f"<style>{asset('explanation.css')}</style><div class=textent>{body}{legend_html()}</div>"


def explanation_fragment(prediction: Prediction) -> str:
    """Return the explanation and those of its claims, to be placed in an element of class `textent`."""
    return "".join(map(_fragment, (prediction, *claim_predictions(prediction))))


def _fragment(prediction: Prediction) -> str:
    explanation = explanation_of(prediction)
    verdict = (
        f"<b class='tag {prediction.label}'>{prediction.label}</b> "
        f"<small>{confidence_in_words(prediction)}</small> {_as_content(prediction.grounds.reason)}"
    )
    rows = [(line.name, _marked(line.spans)) for line in explanation.lines]
    rows.append(("Verdict", verdict))
    if explanation.caveat:
        rows.append(("Note", f"<em>{_as_content(explanation.caveat)}</em>"))
    rows += [(_as_content(section.engine), _section(section)) for section in explanation.sections]
    rows += [(heading, _as_content(fact)) for heading, fact in explanation.facts]
    return f"<dl>{''.join([f'<dt>{heading}<dd>{content}' for heading, content in rows])}</dl>"


def legend_html() -> str:
    keys = " ".join(_marked([MarkedText(meaning, mark)]) for mark, meaning in LEGEND.items())
    return f"<p class=legend>{keys}</p>"


@cache
def asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")


def _marked(spans: Sequence[MarkedText]) -> str:
    parts = []
    for text, mark in spans:
        if mark:
            words = text.rstrip()
            parts.append(f"<mark class={_CLASSES[mark]}>{_as_content(words)}</mark>{text[len(words) :]}")
        else:
            parts.append(_as_content(text))
    return "".join(parts)


def _section(section: EngineSection) -> str:
    parts = [
        f"<b class='tag {section.outcome}'>{section.outcome}</b> <small>{_as_content(section.measure)}</small>"
    ]
    if section.decided:
        parts.append(" <b class=decided>decided</b>")
    for edit in section.edits:
        change = _marked([MarkedText(change_in_words(edit), mark_of(edit))])
        parts.append(f"<br>{change} {_as_content(rule_in_words(edit))}")
    if section.rewritten is not None:
        parts.append(f"<br><small>T becomes:</small> <em>{_as_content(section.rewritten)}</em>")
    return "".join(parts)
