"""Repeat a run from its folder, with the same inputs, and compare the results."""

from pathlib import Path
from typing import Any

import msgspec
import yaml

from textent import __version__
from textent.app.composition import model_from
from textent.app.configuration import Settings
from textent.app.inputs import named_rule_files, with_values
from textent.app.invocation import Invocation
from textent.app.old_records import recovered_record
from textent.app.record import RECORD, RunRecord, code_digest, library_versions, read_record
from textent.app.relocation import Origin, locate
from textent.app.runner import check_folder, train_and_save
from textent.corpora.datasets import Dataset, dataset_from
from textent.errors import DataError
from textent.reports.reproduction import Reproduction, compare_folders
from textent.reports.run_folder import read_metrics, read_rows
from textent.rules.book import file_digest


class Rerun:
    """A run to repeat. Creating one finds its input files, and checks that they are unchanged."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._metrics = folder, read_metrics(folder)
        self._record = record = (
            read_record(folder) if (folder / RECORD).is_file() else recovered_record(folder)
        )
        places = locate(record.inputs, Origin(folder, record.directory, record.folder))
        self._settings: Settings = with_values(
            _pinned(record.settings, record.models),
            lambda key, value: str(places[key, value]) if (key, value) in places else value,
        )
        for name, path in named_rule_files(self._settings).items():
            if record.named_rules.get(name) not in (None, file_digest(path)):
                raise DataError(f"{path} has changed since the run. Restore it, or make a new run.")

    def run(self, output: Path) -> Reproduction:
        """Write the new run into `output`."""
        check_folder(output, self._settings)
        dataset = dataset_from(self._settings["data"])
        self._check_pairs(dataset)
        invocation = Invocation(
            self._metrics["name"], self._record.command, output, self._metrics["overrides"]
        )
        config = yaml.safe_dump(self._settings, sort_keys=False)
        train_and_save(model_from(self._settings), dataset, self._settings, invocation, {"config": config})
        return msgspec.structs.replace(compare_folders(self._folder, output), notes=_notes(self._record))

    def _check_pairs(self, dataset: Dataset) -> None:
        changed = [
            split for split, digest in self._record.pairs.items() if dataset.digests.get(split) != digest
        ]
        if not self._record.pairs:
            # With no digests, the predictions still hold their pairs, and the scores a count.
            pairs = [(pair.text, pair.hypothesis, pair.gold) for pair in dataset.test or dataset.train]
            stored = [(row.text, row.hypothesis, row.gold) for row in read_rows(self._folder)]
            changed += ["train"] * (len(dataset.train) != self._metrics["train"]["pairs"])
            changed += ["test" if dataset.test else "train"] * (pairs != stored)
        if changed:
            sources = " and ".join(dict.fromkeys(dataset.sources[split] for split in changed))
            raise DataError(
                f"The pairs in {sources} have changed since the run. Restore them, or make a new run."
            )


def _pinned(node: Any, revisions: dict[str, str]) -> Any:
    """Return the settings with each neural model pinned to its recorded revision, as the Hub may have a newer one."""
    if isinstance(node, dict):
        pinned = {name: _pinned(value, revisions) for name, value in node.items()}
        if "revision" in node and node.get("model") in revisions:
            pinned["revision"] = revisions[node["model"]]
        return pinned
    return [_pinned(item, revisions) for item in node] if isinstance(node, list) else node


def _notes(record: RunRecord) -> list[str]:
    notes = []
    if record.code is None:
        notes.append("An earlier textent made the run, and kept no digest of its training pairs or its code.")
    elif record.version != __version__:
        notes.append(f"The run was made by textent {record.version}, and this is {__version__}.")
    elif record.code != code_digest():
        notes.append("textent's own code, rules or word lists have changed since the run.")
    now = library_versions(*record.libraries)
    return notes + [
        f"The run used {name} {version}, and this one {now.get(name, 'another copy')}."
        for name, version in record.libraries.items()
        if now.get(name) != version
    ]
