import json

import pytest
from playwright.sync_api import expect

import textent
from textent.labels import Label

ANSWER = "Sure! The lid is **blue**.\n\n- The tank holds 60 litres [1].\n"
MANUAL = "<html><body>\n<h1>Tank</h1>\n<script>no()</script>\n<p>The tank holds <b>40</b> litres.</p></body></html>"
VERIFY = "verify answer.md --source manual.html notes.txt --model rules"


@pytest.fixture
def files(tmp_path, filler):
    (tmp_path / "answer.md").write_text(ANSWER)
    (tmp_path / "manual.html").write_text(MANUAL)
    (tmp_path / "notes.txt").write_bytes(f"{filler}\r\n\r\nThe lid is blue. Café.".encode("cp1252"))


def test_the_terminal_gives_file_and_line_and_the_status_tells_ci(command, files):
    status, shown = command(VERIFY)
    assert status == 1
    assert "manual.html:4  The tank holds 40 litres." in shown
    assert "notes.txt:3  The lid is blue." in shown
    assert "Unsupported: 60 litres" in shown
    assert shown.endswith("2 claims: 1 supported, 1 contradicted.\n")
    assert command("verify 'The lid is blue.' -s notes.txt --model rules")[0] == 0
    assert command("verify 'Hello!' -s notes.txt --model rules")[0] == 1


def test_json_has_the_offsets_and_their_words(command, files):
    claim = json.loads(command(f"{VERIFY} --json")[1])["claims"][1]
    (words,), (evidence,) = claim["unsupported"], claim["evidence"]
    assert ANSWER[words["start"] : words["end"]] == words["text"] == "60 litres"
    assert MANUAL[evidence["start"] : evidence["end"]] == "The tank holds <b>40</b> litres."
    assert (evidence["source"], evidence["name"], evidence["line"]) == (0, "manual.html", 4)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("answr.md -s notes.txt", "Cannot read answr.md"),
        ("answer.md -s none.txt", "Cannot read none.txt"),
        ("answer.md -s paper.pdf", "not plain text, Markdown or HTML"),
        ("answer.md -s manual.html --html manual.html", "would replace the input"),
    ],
)
def test_an_error_has_a_status_of_its_own(command, files, tmp_path, line, message):
    (tmp_path / "paper.pdf").write_bytes(b"%PDF-1.7 The lid is blue.")
    status, shown = command(f"verify {line} --model rules")
    assert status == 2
    assert message in shown
    assert (tmp_path / "manual.html").read_text() == MANUAL


def test_from_python_and_in_a_notebook():
    checked = textent.verify(ANSWER, {"manual": MANUAL, "notes": "The lid is blue."}, "rules")
    assert [claim.label for claim in checked.claims] == [Label.ENTAILMENT, Label.CONTRADICTION]
    assert not checked.supported
    assert "manual:4" in checked._repr_html_()
    assert textent.verify("The lid is blue.", [], "rules").label is Label.UNKNOWN


def test_the_page_leads_from_a_claim_to_its_evidence(command, files, tmp_path, browser, filler):
    hostile = "`</p><img src=x onerror=alert(1)>` $answer"
    (tmp_path / "notes.txt").write_text(f"{filler}\n\n" * 4 + f"{hostile}\n\nThe lid is blue.")
    command(f"{VERIFY} --html page.html")
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    answer, sources = (page.locator(name).bounding_box() for name in ("#answer", "#sources"))
    assert answer["y"] == sources["y"]
    assert answer["x"] + answer["width"] <= sources["x"]
    expect(page.locator(".answer mark")).to_have_text(["60 litres"])
    evidence = page.locator("#sources mark", has_text="The lid is blue.")
    expect(evidence).not_to_be_in_viewport()
    page.click("#claim-1 cite a")
    expect(evidence).to_be_in_viewport()
    expect(page.locator("#claim-1")).to_be_in_viewport()
    expect(page.locator("#sources")).to_contain_text(hostile.replace("`", ""))
    assert len(requests) == 1


def test_the_scorer_through_mlflow(tmp_path, monkeypatch):
    scorer = textent.mlflow_scorer("rules")
    import mlflow

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tmp_path}/mlflow.db")

    @mlflow.trace(span_type="RETRIEVER")
    def retrieve():
        return [{"page_content": "The lid is blue."}, {"page_content": MANUAL}]

    @mlflow.trace
    def application(answer, context=None):
        if context is None:
            retrieve()
        return {"choices": [{"message": {"role": "assistant", "content": answer}}]}

    rows = [
        {"answer": "The lid is blue."},
        {"answer": "The tank holds 60 litres."},
        {"answer": "Owls hoot.", "context": ["Cats purr.", "Owls hoot."]},
    ]
    result = mlflow.genai.evaluate([{"inputs": row} for row in rows], [scorer], application)
    assert result.metrics["supported/mean"] == pytest.approx(2 / 3)
    traces = mlflow.search_traces(run_id=result.run_id, return_type="list")
    (rejected,) = [each for trace in traces for each in trace.info.assessments if each.value is False]
    assert "Unsupported: 60 litres" in rejected.rationale
