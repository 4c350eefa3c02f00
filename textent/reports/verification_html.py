"""A checked answer as HTML: a page beside its sources, or a notebook's output. Neither needs a script."""

from collections.abc import Iterator
from html import escape
from string import Template

from textent.reports.explanation import confidence_in_words
from textent.reports.explanation_html import asset
from textent.reports.verification import (
    VERDICT_WORDS,
    CheckedAnswer,
    CheckedClaim,
    Quote,
    as_shown,
    shown_span,
)


def verification_page(checked: CheckedAnswer) -> str:
    return Template(asset("verification.html")).substitute(
        style=_style(),
        verdict=_verdict(checked),
        answer=_answer(checked, linked=True),
        claims=_claims(checked, linked=True),
        sources="".join(_source(checked, source) for source in range(len(checked.sources))),
    )


def verification_html(checked: CheckedAnswer) -> str:
    """Return the result with its CSS, which affects nothing else on the page."""
    body = _verdict(checked) + _answer(checked, linked=False) + _claims(checked, linked=False)
    return f"<style>{_style()}</style><div class=textent>{body}</div>"


def _claims(checked: CheckedAnswer, linked: bool) -> str:
    items = (_claim(number, claim, linked) for number, claim in enumerate(checked.claims, 1))
    return f"<ol class=claims>{''.join(items)}</ol>"


def _style() -> str:
    return asset("explanation.css") + asset("verification.css")


def _verdict(checked: CheckedAnswer) -> str:
    return (
        f"<p class=verdict><b class='tag {checked.label}'>{VERDICT_WORDS[checked.label]}</b> "
        f"<small>{confidence_in_words(checked.prediction)}</small> {checked.summary}</p>"
    )


def _answer(checked: CheckedAnswer, linked: bool) -> str:
    parts = []
    for text, claim, is_unsupported in checked.pieces():
        content = escape(text)
        if claim is not None:
            label = checked.claims[claim].label
            content = f"<mark class={label}>{content}</mark>" if is_unsupported else content
            content = f"<a class={label} href=#claim-{claim + 1}>{content}</a>" if linked else content
        parts.append(content)
    return f"<p class=answer dir=auto>{''.join(parts).strip()}</p>"


def _claim(number: int, claim: CheckedClaim, linked: bool) -> str:
    lines = [
        f"<p dir=auto>{escape(claim.text)}",
        f"<p><b class='tag {claim.label}'>{VERDICT_WORDS[claim.label]}</b> {claim.confidence:.0%} "
        f"<small>{escape(claim.reason)}</small>",
    ]
    if claim.unsupported:
        words = " · ".join(f"<mark class={claim.label}>{escape(words)}</mark>" for words in claim.unsupported)
        lines.append(f"<p><small>{claim.words_heading}:</small> {words}")
    for quote in claim.evidence:
        place = escape(f"{quote.name}:{quote.line}")
        place = f"<a href=#{_anchor(quote)}>{place}</a>" if linked else place
        lines.append(f"<blockquote dir=auto><cite>{place}</cite> {escape(quote.text)}</blockquote>")
    return f"<li{f' id=claim-{number}' * linked}>{''.join(lines)}</li>"


def _source(checked: CheckedAnswer, source: int) -> str:
    name, text = escape(checked.names[source]), "".join(_marked_source(checked, source))
    return f"<h2 dir=auto>{name}</h2><p class=source dir=auto>{text.strip()}</p>"


def _marked_source(checked: CheckedAnswer, source: int) -> Iterator[str]:
    shown, done = as_shown(checked.sources[source]), 0
    users: dict[int, list[tuple[int, Quote]]] = {}
    for number, claim in enumerate(checked.claims, 1):
        for quote in claim.evidence:
            if quote.source == source:
                users.setdefault(quote.start, []).append((number, quote))
    for _, quotes in sorted(users.items()):
        start, end = shown_span(shown, quotes[0][1].start, max(quote.end for _, quote in quotes))
        start, end = max(start, done), max(end, done)
        links = " ".join(
            f"<a class='tag {checked.claims[number - 1].label}' href=#claim-{number}>{number}</a>"
            for number, _ in quotes
        )
        yield escape(shown.text[done:start])
        yield f"<mark class=evidence id={_anchor(quotes[0][1])}>{escape(shown.text[start:end])}</mark>"
        yield f"<sup>{links}</sup>"
        done = end
    yield escape(shown.text[done:])


def _anchor(quote: Quote) -> str:
    return f"source-{quote.source}-{quote.start}"
