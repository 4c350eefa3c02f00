"""Check claims against documents: accuracy, evidence, unsupported words, and the size of the output.

    python -m experiments.accuracy.documents [--model hybrid] [SET ...]

The sets are files in $TEXTENT_DATA/documents. wice_test is read only when it is named.
"""

import argparse
from dataclasses import replace

from experiments.document_sets import DEVELOPMENT, document_file, document_pairs
from textent.builtin import named_model
from textent.evaluation.scores import score
from textent.evaluation.span_scores import span_scores
from textent.labels import TWO_WAY, Label
from textent.reports.rows import explained_row, json_lines


def report(model, name):
    predictions = model.explain(document_pairs(name))
    scores = score(predictions, TWO_WAY)
    figures = {key: scores.get(key) for key in ("balanced_accuracy", "evidence_f1", "word_f1")}
    if name == "wice_spans":  # none of its claims is wholly supported
        figures["share_rejected"] = figures.pop("balanced_accuracy")
        rejected = [
            replace(each, claims=()) if each.label is Label.ENTAILMENT else each for each in predictions
        ]
        figures["word_f1_without_marks_on_accepted_claims"] = span_scores(rejected)["word_f1"]
    shown = ", ".join(f"{key.replace('_', ' ')} {100 * value:.1f}" for key, value in figures.items() if value)
    growth = len(json_lines(map(explained_row, predictions))) / document_file(name).stat().st_size
    print(f"{name:11} {len(predictions)} rows: {shown}; output {growth:.2f} times the input", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=[*DEVELOPMENT, "wice_spans"])
    parser.add_argument("--model", default="best")
    options = parser.parse_args()
    chosen = named_model(options.model)
    for set_name in options.sets:
        report(chosen, set_name)
