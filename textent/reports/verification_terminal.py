"""A checked answer in a terminal, or as plain text."""

from rich.console import Console, RenderableType
from rich.text import Text

from textent.labels import Label
from textent.reports.explanation import confidence_in_words
from textent.reports.terminal import LABEL_COLOURS, captured, plain, print_grid
from textent.reports.verification import VERDICT_WORDS, CheckedAnswer

_WIDEST = 10_000


def print_verification(console: Console, checked: CheckedAnswer) -> None:
    console.print(_answer(checked), soft_wrap=True)
    print_grid(console, _claim_rows(checked))
    verdict = plain(VERDICT_WORDS[checked.label].capitalize(), f"bold {LABEL_COLOURS[checked.label]}")
    console.print()
    console.print(Text.assemble(verdict, f" ({confidence_in_words(checked.prediction)}). {checked.summary}"))


def verification_text(checked: CheckedAnswer) -> str:
    """Return the result as plain text. Lines are not wrapped, so that a log can be searched."""
    return captured(lambda console: print_verification(console, checked), _WIDEST)


def _claim_rows(checked: CheckedAnswer) -> list[tuple[str, RenderableType]]:
    """Return the rows for each claim: its number, its verdict, its unsupported words and its evidence."""
    rows: list[tuple[str, RenderableType]] = []
    for number, claim in enumerate(checked.claims, 1):
        colour = LABEL_COLOURS[claim.label]
        verdict = Text.assemble(
            plain(VERDICT_WORDS[claim.label], f"bold {colour}"),
            plain(f" {claim.confidence:.0%}"),
            plain(f"  {claim.reason}", "dim"),
        )
        rows += [("", ""), (str(number), plain(claim.text)), ("", verdict)]
        if claim.unsupported:
            words = Text(" · ").join(plain(words, f"{colour} underline") for words in claim.unsupported)
            rows.append(("", Text.assemble(f"{claim.words_heading}: ", words)))
        rows += [
            ("", Text.assemble(plain(f"{quote.name}:{quote.line}", "cyan"), "  ", plain(quote.text)))
            for quote in claim.evidence
        ]
    return rows


def _answer(checked: CheckedAnswer) -> Text:
    answer = Text()
    for text, claim, is_unsupported in checked.pieces():
        style = "dim" if claim is None else ""
        if claim is not None and is_unsupported:
            label = checked.claims[claim].label
            style = "underline" if label is Label.ENTAILMENT else f"bold underline {LABEL_COLOURS[label]}"
        answer.append_text(Text("\n").join(plain(line, style) for line in text.split("\n")))
    answer.rstrip()
    return answer
