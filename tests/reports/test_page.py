import shutil
from dataclasses import replace
from itertools import cycle, islice

import pytest
from playwright.sync_api import expect, sync_playwright

from textent.edits import Outcome
from textent.labels import Label
from textent.pairs import Pair
from textent.reports.page import report_page

HOSTILE = "</script><!--<script><img src=x onerror=alert(1)> $name &amp; \u2028'\""


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(found, None))


@pytest.fixture
def opened(browser, tmp_path):
    """Open a run's report; it must raise no error, and ask for nothing but itself."""
    page, path, faults = browser.new_page(), tmp_path / "report.html", []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))

    def show(run):
        path.write_text(report_page(run), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert not faults


def expect_listed(page, predictions):
    expect(page.locator("#count")).to_contain_text(f"{len(predictions):,} of")
    assert page.locator("#pairs .id").all_text_contents() == [each.pair.id for each in predictions[:50]]


def test_searching_and_filtering(opened, run):
    page, everything = opened(run), run.predictions
    expect(page.locator(".headline strong").first).to_have_text(f"{run.metrics['test']['accuracy']:.1%}")
    page.fill("#search", "COUNCIL the")
    expect_listed(page, [each for each in everything if "council" in f"{each.pair[:2]}".lower()])
    page.click("#clear")
    page.select_option("#engine", "neg")
    page.select_option("#outcome", "negative")
    negated = [
        each
        for each in everything
        if any((result.engine, result.outcome) == ("neg", Outcome.NEGATIVE) for result in each.results)
    ]
    expect_listed(page, negated)
    page.select_option("#result", "right")
    expect_listed(page, [each for each in negated if each.label is each.pair.gold])
    page.click("[data-gold=entailment][data-verdict=entailment]")
    expect_listed(page, [each for each in everything if each.label is each.pair.gold is Label.ENTAILMENT])


def test_an_edit_leads_to_the_errors_that_it_explains(opened, model, report_of):
    wrong = Pair("Anna owns a dog.", "Anna owns an animal.", "wrong", Label.UNKNOWN)
    right = wrong._replace(id="right", gold=Label.ENTAILMENT)
    predictions = model.explain([right, wrong, wrong])
    page = opened(report_of(predictions))
    expect(page.locator(".errors tbody tr").first.locator("td").nth(3)).to_have_text("2")
    page.get_by_role("button", name="dog → animal").click()
    expect_listed(page, predictions[1:])
    page.locator("summary").first.click()
    expect(page.locator(".explanation").first).to_contain_text("wordnet")


def test_text_stays_text(opened, model, report_of):
    pair = Pair(HOSTILE, f"No {HOSTILE} <b>", HOSTILE, Label.ENTAILMENT, {"task": HOSTILE, HOSTILE: HOSTILE})
    page = opened(report_of(model.explain([pair]), name=HOSTILE, notes=[HOSTILE], overrides=[HOSTILE]))
    page.click("summary")
    expect(page.locator(".explanation dd").first).to_contain_text("</script><!--<script><img")
    for selector in ("h1", ".note", "#pairs .id", "#pairs .text", ".explanation dd:last-child"):
        assert page.text_content(selector) == HOSTILE
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_ten_thousand_pairs_are_drawn_a_page_at_a_time(opened, run, report_of):
    many = [
        replace(each, pair=each.pair._replace(id=f"pair{number}."))
        for number, each in enumerate(islice(cycle(run.predictions), 10_000))
    ]
    page = opened(report_of(many))
    expect_listed(page, many)
    page.click("#more")
    expect(page.locator("details")).to_have_count(100)
    page.fill("#search", "pair9999.")
    expect_listed(page, many[-1:])
