"""An explanation in a terminal, or as plain text."""

from collections.abc import Iterator, Sequence

from rich.console import Console, RenderableType
from rich.text import Text

from textent.edits import Outcome
from textent.reports.explanation import (
    EngineSection,
    Explanation,
    change_in_words,
    confidence_in_words,
    conjoined,
    explanation_of,
    rule_in_words,
)
from textent.reports.marks import LEGEND, Mark, MarkedText, mark_of
from textent.reports.terminal import LABEL_COLOURS, captured, plain, print_grid
from textent.verdicts import Prediction

_MARK_STYLES = {
    Mark.NONE: "",
    Mark.MATCHED: "green",
    Mark.ENTAILED: "bold cyan",
    Mark.UNEXPLAINED: "yellow underline",
    Mark.CONTRADICTED: "bold red",
}
_OUTCOME_STYLES = {
    Outcome.NEUTRAL: "dim",
    Outcome.POSITIVE: "green",
    Outcome.NEGATIVE: "red",
    Outcome.UNEXPLAINED: "yellow",
}
_Row = tuple[str, RenderableType]
_GAP: _Row = ("", "")


def print_explanation(console: Console, prediction: Prediction, by_claim: Sequence[Prediction] = ()) -> None:
    explanation = explanation_of(prediction)
    rows = [*_passage_rows(explanation, legend=console.color_system is not None)]
    rows += [_GAP] * bool(explanation.caveat or explanation.sections or explanation.facts)
    if explanation.caveat:
        rows.append(("Note", plain(explanation.caveat, "italic")))
    for section in explanation.sections:
        rows += _section_rows(section)
    rows += [(heading, plain(fact)) for heading, fact in explanation.facts]
    for number, claim in enumerate(by_claim, 1):
        rows += [_GAP, *_claim_rows(number, claim)]
    rows += [_GAP, ("Verdict", _verdict(prediction)), ("", plain(prediction.grounds.reason))]
    if by_claim and conjoined(by_claim) is not prediction.label:
        rows.append(("Note", f"That is H taken whole. Claim by claim, it is {conjoined(by_claim)}."))
    print_grid(console, rows)


def explanation_text(prediction: Prediction, by_claim: Sequence[Prediction] = ()) -> str:
    return captured(lambda console: print_explanation(console, prediction, by_claim), 100)


def _passage_rows(explanation: Explanation, legend: bool) -> Iterator[_Row]:
    for line in explanation.lines:
        yield line.name, _coloured(line.spans)
    used = {span.mark for line in explanation.lines for span in line.spans}
    keys = [plain(f"■ {name}", _MARK_STYLES[mark] + " dim") for mark, name in LEGEND.items() if mark in used]
    if legend and keys:
        yield "", Text("  ").join(keys)


def _coloured(spans: Sequence[MarkedText]) -> Text:
    text = Text()
    for span in spans:
        words = span.text.rstrip()
        text.append_text(plain(words, _MARK_STYLES[span.mark])).append(" " * (words != span.text))
    return text


def _section_rows(section: EngineSection) -> Iterator[_Row]:
    parts = [plain(section.outcome, _OUTCOME_STYLES[section.outcome]), plain(section.measure, "dim")]
    yield (
        section.engine,
        Text("  ").join(filter(None, [*parts, plain("◀ decided" * section.decided, "bold")])),
    )
    for edit in section.edits:
        change = plain(change_in_words(edit), _MARK_STYLES[mark_of(edit)])
        yield "", Text.assemble(change, "  ", plain(rule_in_words(edit)))
    if section.rewritten is not None:
        yield "", Text.assemble(("T becomes: ", "dim"), plain(section.rewritten, "italic"))


def _claim_rows(number: int, prediction: Prediction) -> Iterator[_Row]:
    explanation = explanation_of(prediction)
    *evidence, claim = explanation.lines
    yield f"H{number}", _coloured(claim.spans)
    yield from ((line.name, _coloured(line.spans)) for line in evidence)
    yield "", _verdict(prediction) + plain(f"  {prediction.grounds.reason}", "dim")
    if unexplained := dict(explanation.facts).get("Unexplained"):
        yield "", plain(f"unexplained: {unexplained}")


def _verdict(prediction: Prediction) -> Text:
    label = plain(prediction.label, f"bold {LABEL_COLOURS[prediction.label]}")
    return Text.assemble(label, f"  ({confidence_in_words(prediction)})")
