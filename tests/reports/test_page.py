import re
from dataclasses import replace
from itertools import cycle, islice

import pytest
from playwright.sync_api import expect

from textent.edits import Edit, EngineResult, Operation, Outcome, Relation
from textent.labels import THREE_WAY, Label
from textent.pairs import Pair
from textent.reports.page import report_page
from textent.verdicts import Grounds, Prediction

HOSTILE = "</script><!--<script><img src=x onerror=alert(1)> $name &amp; \u2028'\""


@pytest.fixture
def opened(browser, tmp_path):
    """Open a run's report; it must raise no error, and ask for nothing but itself."""
    page, path, faults = browser.new_page(), tmp_path / "report.html", []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on(
        "request",
        lambda request: request.url.startswith((tmp_path.as_uri(), "blob:")) or faults.append(request.url),
    )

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
    expect_listed(
        page, [each for each in everything if re.search(r"\bcouncil\b", f"{each.pair[:2]}".lower())]
    )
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


def judged(name, text="A text.", *, right=True, word=None, decided_by=(), confidence=0.5, **extra):
    """A prediction whose engine lex is neutral, or replaces `word` by a rule."""
    edit = Edit(Operation.SUBSTITUTE, word, "animal", (0,), (0,), 0.2, Relation.FORWARD, "a hypernym")
    outcome, edits = (Outcome.POSITIVE, (edit,)) if word else (Outcome.NEUTRAL, ())
    result = EngineResult("lex", outcome, 0.2, 0.5, edits, (text,))
    pair = Pair(text, "Claim.", name, Label.ENTAILMENT if right else Label.UNKNOWN, extra)
    probabilities = dict.fromkeys(THREE_WAY, (1 - confidence) / 2) | {Label.ENTAILMENT: confidence}
    grounds = Grounds("given", decided_by)
    return Prediction(pair, Label.ENTAILMENT, probabilities, True, (result,), grounds, ("Claim.",), (text,))


@pytest.fixture
def many():
    return [
        judged(
            f"p{number}",
            right=number % 2 == 0,
            confidence=0.5 + number / 1000,
            task=("IE", "QA", "")[number % 3],
        )
        for number in range(240)
    ]


def test_an_edit_leads_to_its_errors_and_marks_each_ones_own(opened, report_of):
    errors = [
        judged("b", right=False, word="cat", task="IE"),
        judged("c", right=False, word="owl", task="QA"),
    ]
    predictions = [judged("a", word="dog", task="QA"), *errors]
    page = opened(report_of(predictions))
    page.get_by_role("button", name="cat → animal").click()
    expect_listed(page, errors)
    page.reload()
    expect(page.locator("#pairs .change mark")).to_have_text(["cat → animal", "owl → animal"])
    page.get_by_label("task").select_option("QA")
    expect_listed(page, errors[1:])
    page.click("#edit")
    expect_listed(page, predictions[::2])
    expect(page.locator("#pairs .change").first).to_be_hidden()


def test_a_reload_and_a_shared_link_keep_the_view(opened, report_of, many):
    page = opened(report_of(many))
    page.fill("#search", '"a text"')
    page.select_option("#result", "wrong")
    page.select_option("#order", "most")
    page.click("#more")
    page.click("#pair-100")
    page.wait_for_url("**open=100")
    link = page.url

    def follow_link():
        page.goto("about:blank")
        page.goto(link)

    for come_back in (page.reload, follow_link):
        come_back()
        expect(page.locator("#pairs .id")).to_have_text([each.pair.id for each in many[:39:-2]])
        expect(page.locator("details[open] .id")).to_have_text("p99")
        expect(page.locator("details[open] .explanation")).to_contain_text("given")
        assert [page.input_value(name) for name in ("#search", "#result", "#order")] == [
            '"a text"',
            "wrong",
            "most",
        ]
    expect(page.locator("#heading")).to_be_in_viewport()


def test_back_and_forward_move_the_controls_the_list_and_the_focus_together(opened, report_of, many):
    page = opened(report_of(many))
    page.locator("#unknown-as-entailment").press("Enter")
    expect(page.locator("#heading")).to_be_focused()
    page.locator("#search").press_sequentially("p11")
    expect_listed(page, [many[11]])
    page.goto("about:blank")
    page.go_back()
    expect_listed(page, [many[11]])
    expect(page.locator("#search")).to_have_value("p11")
    page.go_back()
    expect_listed(page, many[1::2])
    assert (page.input_value("#search"), page.input_value("#gold")) == ("", "unknown")
    page.go_back()
    expect_listed(page, many)
    expect(page.locator("#gold")).to_have_value("")
    expect(page.locator("#unknown-as-entailment")).to_be_focused()
    expect(page.locator("#unknown-as-entailment")).to_be_in_viewport()
    page.go_forward()
    expect_listed(page, many[1::2])
    expect(page.locator("#search")).to_be_focused()


def test_an_address_with_unknown_values_shows_every_pair(opened, report_of, many):
    page = opened(report_of(many))
    page.select_option("#result", "wrong")
    page.goto(page.url.partition("#")[0] + "#gold=maybe&edit=constructor&shown=x&by.task=none")
    expect_listed(page, many)
    expect(page.locator("#edit")).to_be_hidden()


def test_reordering_returns_to_the_top_and_more_moves_the_focus(opened, report_of, many):
    page = opened(report_of(many))
    page.click("#more")
    expect(page.locator("#pair-51")).to_be_focused()
    page.select_option("#order", "most")
    expect(page.locator("#pair-240")).to_be_in_viewport()


def test_filters_by_task_and_by_the_engine_that_decided(opened, report_of, many):
    many[:2] = judged("fired", word="dog", task="IE"), judged("decided", decided_by=("lex",), task="QA")
    page = opened(report_of(many))
    page.get_by_label("task").select_option("(empty)")
    expect_listed(page, many[2::3])
    page.click("#clear")
    page.select_option("#engine", "lex")
    expect_listed(page, many[:2])
    page.select_option("#outcome", "decided")
    expect_listed(page, many[1:2])


def test_search_takes_whole_words_phrases_and_any_accents(opened, report_of):
    texts = [
        "The art of New York.",
        "A party in York, new to us.",
        "Café Straße, 5%",
        "Cafe\u0301s",
        "他住在北京。",
    ]
    predictions = [judged(f"id{number}", text) for number, text in enumerate(texts)]
    page = opened(report_of(predictions))
    searches = {"art": [0], "new york": [0, 1], '"new york"': [0], "“York new” us": [1], '"york claim"': []}
    searches |= {"cafe strasse": [2], "CAFÉS": [3], "caf*": [2, 3], "%": [2], "北京": [4], '"new yo': []}
    for search, found in searches.items():
        page.fill("#search", search)
        expect_listed(page, [predictions[number] for number in found])


def test_right_to_left_text_runs_from_the_right(opened, report_of):
    page = opened(report_of([judged("a", "هذا نص قصير.")]))
    page.click("summary")
    for selector, direction in ((".text", "rtl"), (".explanation dd", "rtl"), (".hypothesis", "ltr")):
        expect(page.locator(f"#pairs {selector}").first).to_have_css("direction", direction)


def test_a_phone_shows_the_whole_matrix_and_the_explanation(opened, report_of):
    page = opened(report_of([judged("a", task="IE", **{"a_long_column_name_" * 6: "value"})]))
    page.set_viewport_size({"width": 390, "height": 800})
    page.click("summary")
    expect(page.locator(".explanation")).to_contain_text("value")
    assert min(each.bounding_box()["width"] for each in page.locator(".explanation dd").all()) > 200
    for selector in ("html", ".confusion"):
        assert page.locator(selector).evaluate("element => element.scrollWidth <= element.clientWidth")


def test_it_works_in_a_sandboxed_frame_as_in_mlflow(opened, report_of, many, tmp_path):
    page = opened(report_of(many))
    (tmp_path / "host.html").write_text('<iframe sandbox="allow-scripts" width=900 height=400></iframe>')
    page.goto((tmp_path / "host.html").as_uri())
    show = "(frame, html) => { frame.src = URL.createObjectURL(new Blob([html], {type: 'text/html'})) }"
    page.locator("iframe").evaluate(show, report_page(report_of(many)))
    frame = page.frame_locator("iframe")
    frame.locator("#browse").click()
    expect(frame.locator("#heading")).to_be_in_viewport()
    frame.locator("#result").select_option("wrong")
    expect_listed(frame, many[1::2])


def test_text_stays_text(opened, model, report_of):
    code = f"`{HOSTILE}`"  # so that the model reads it as text, and not as markup
    pair = Pair(code, f"No {code} <b>", HOSTILE, Label.ENTAILMENT, {"task": HOSTILE, HOSTILE: HOSTILE})
    page = opened(report_of(model.explain([pair]), name=HOSTILE, notes=[HOSTILE], overrides=[HOSTILE]))
    page.click("summary")
    expect(page.locator(".explanation dd").first).to_contain_text("</script><!--<script><img")
    for selector in ("h1", ".note", "#pairs .id", ".explanation dl:last-child dd:last-child"):
        assert page.text_content(selector) == HOSTILE
    assert page.text_content("#pairs .text") == code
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
