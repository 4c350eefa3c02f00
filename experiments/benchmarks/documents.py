"""What checking claims costs, with no parse or score cached.

    python -m experiments.benchmarks.documents [rows] [scaling] [--models hybrid best] [--every 14]

`rows` runs `textent predict` on a sample of the development sets, and takes off a run on one row, which
is the start. `scaling` checks the same 20 claims against 8,000 and 80,000 words.
"""

import argparse
import json
import tempfile
from pathlib import Path

from experiments.document_sets import DEVELOPMENT, document_file
from experiments.measuring import textent
from textent.resources.cache import cache_folder

CLAIMS = 20


def cold_predict(lines, model):
    """Downloads and compiled tables are kept."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kept in filter(Path.is_dir, cache_folder().iterdir()):
            (folder / kept.name).symlink_to(kept)
        (folder / "rows.jsonl").write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return textent(
            "predict", folder / "rows.jsonl", "--model", model, environment={"TEXTENT_CACHE": name}
        )


def lines_of(name):
    return document_file(name).read_text("utf-8").rstrip("\n").split("\n")


def rows(model, every):
    sample = [line for name in DEVELOPMENT for line in lines_of(name)][::every]
    first, whole = cold_predict(sample[:1], model), cold_predict(sample, model)
    each = (whole.cpu_seconds - first.cpu_seconds) / (len(sample) - 1)
    print(
        f"{model:7} {len(sample)} rows {whole}; one row {first}; each further row {each:.3f} CPU-s",
        flush=True,
    )


def scaling(model, _):
    summaries = list({row["premise"]: row for row in map(json.loads, lines_of("qags"))}.values())
    articles = [row["premise"] for row in summaries + list(map(json.loads, lines_of("wice_dev")))]
    claims = [row["hypothesis"].split(". ")[0].rstrip(".") + "." for row in summaries[:CLAIMS]]
    for words in (8_000, 80_000):
        passages, left = [], words
        for article in articles:
            if left > 0:
                passages.append(" ".join(article.split(" ")[:left]))
                left -= len(passages[-1].split())
        cost = cold_predict([json.dumps({"text": passages, "hypothesis": "\n\n".join(claims)})], model)
        print(f"{model:7} {CLAIMS} claims against {words:6,} words {cost}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["rows", "scaling"])
    parser.add_argument("--models", nargs="+", default=["hybrid", "best"])
    parser.add_argument("--every", type=int, default=14)
    options = parser.parse_args()
    for part in options.parts:
        for model_name in options.models:
            {"rows": rows, "scaling": scaling}[part](model_name, options.every)
