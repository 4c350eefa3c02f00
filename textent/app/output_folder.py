"""Write results into a folder atomically, and keep the results that it held before."""

import logging
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from textent.app.inputs import strings_in
from textent.errors import SettingError

PREVIOUS = "previous"

_log = logging.getLogger(__name__)


def check_inputs(folder: Path, names: Sequence[str], settings: Mapping[str, object]) -> None:
    """Raise `SettingError` if a setting names an input file that results with these names would replace."""
    taken = [(folder / name).resolve() for name in names if (folder / name).exists()]
    for key, value in strings_in(settings) if taken else ():
        for path in map(os.path.expanduser, {value, *value.split("+")}):
            if os.path.exists(path) and any(map(Path(path).resolve().is_relative_to, taken)):  # noqa: PTH110
                raise SettingError(
                    f"{key} names {path}, where the results would go. Choose another folder than {folder} "
                    "for them, or move the file."
                )


@contextmanager
def replacing(folder: Path, names: Sequence[str]) -> Iterator[Path]:
    """Yield an empty folder. Its entries with these names move into `folder` once all are written.

    Earlier entries with those names move to `previous/<number>`. The last name is removed first and added
    last, so a folder that has it is complete.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as draft:
        yield Path(draft)
        if any(os.path.lexists(folder / name) for name in names):
            places = (folder / PREVIOUS / str(number) for number in count(1))
            kept = next(place for place in places if not place.exists())
            _move(reversed(names), folder, kept)
            _log.info("The earlier results in %s were moved to %s.", folder, kept)
        _move(iter(names), Path(draft), folder)


def _move(names: Iterator[str], source: Path, target: Path) -> None:
    for name in names:
        if os.path.lexists(source / name):
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).replace(target / name)
