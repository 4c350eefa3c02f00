"""Draw the pictures in docs/images from the product's own output. The search needs TEXTENT_DATA.

python -m experiments.pictures [proof] [answer] [report] [search]
"""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import textent
from experiments import measuring

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
GUIDE = """# Hotel Aurora

The hotel opened in 1998 and has **48** rooms. It stands beside the harbour, ten minutes from the station.

Breakfast is served on the terrace until ten. No dogs are allowed.
"""
ANSWER = (
    "The hotel is close to the water. It has 60 rooms. Dogs are not allowed. Guests can use a heated pool."
)


def photograph(page_file, name, width, height=None):
    """Without a height, the picture is as tall as the page."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": width, "height": height or 100}, device_scale_factor=1.5)
        page.goto(page_file.as_uri())
        page.screenshot(path=IMAGES / f"{name}.png", full_page=height is None)


def proof(folder):
    verdict = textent.load().explain(
        "The bakery sold 40 loaves in Lyon.", "The bakery sold at least 30 loaves in France."
    )
    (folder / "proof.html").write_text(f'<meta charset="utf-8">{verdict._repr_html_()}', encoding="utf-8")
    photograph(folder / "proof.html", "proof", 660)


def answer(folder):
    page = textent.verify(ANSWER, {"guide.md": GUIDE}).page()
    (folder / "answer.html").write_text(page, encoding="utf-8")
    photograph(folder / "answer.html", "answer", 1000, 760)


def report(folder):
    measuring.textent("run", "engine=lex+neg", "combiner=vote", "tracking=none", f"hydra.run.dir={folder}")
    photograph(folder / "report.html", "report", 1100, 900)


def search(folder):
    arguments = ["hydra/sweeper=exhaustive", "experiment=system", "data=rte3", "tracking=none"]
    measuring.textent("run", "-m", *arguments, f"hydra.sweep.dir={folder}")
    shutil.copy(folder / "accuracy_and_time.png", IMAGES / "search.png")


if __name__ == "__main__":
    for picture in (proof, answer, report, search):
        if picture.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                picture(Path(scratch))
