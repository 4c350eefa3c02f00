"""Find a run's input files again, after the run's folder or its whole project has moved."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from textent.app.inputs import RULES, digest_of, exists_here
from textent.app.record import InputFile
from textent.errors import DataError
from textent.resources.user_files import user_path


class Origin(NamedTuple):
    folder: Path
    """The run's folder now."""
    directory: str | None
    """The working directory of the run's command."""
    first_folder: str | None
    """The run's folder at the time of the run."""

    def own_places(self, typed: str) -> list[Path]:
        """Return the file's path if it moved along with the run's folder, and its original path."""
        path = user_path(typed)
        if self.directory is None or self.first_folder is None:
            return [path] * path.is_absolute()
        then = Path(self.directory, path)
        with suppress(ValueError):  # On Windows, no relative path leads to another drive.
            return [_absolute(self.folder / os.path.relpath(then, self.first_folder)), then]
        return [then]

    def other_places(self, typed: str) -> list[Path]:
        """Return where else a relative path may start: in a folder above the run's, or in the current one."""
        starts = [*_absolute(self.folder).parents, Path.cwd()]
        return [*(start / user_path(typed) for start in starts), Path.cwd() / Path(typed).name]

    def has(self, typed: str) -> bool:
        return any(exists_here(str(place)) for place in [*self.own_places(typed), *self.other_places(typed)])


def rule_copies(folder: Path) -> list[Path]:
    return sorted(_absolute(folder).glob("model/rules/*/*"))


def locate(inputs: Sequence[InputFile], origin: Origin) -> dict[tuple[str, str], Path]:
    """Return each input's place, by its setting and its typed path. Raises if any has changed or is missing."""
    places, faults = {}, []
    for each in inputs:
        try:
            places[each.setting, each.path] = _place(each, origin)
        except DataError as error:
            faults.append(str(error))
    if faults:
        raise DataError("\n".join(faults))
    return places


def _place(wanted: InputFile, origin: Origin) -> Path:
    # A file of the same name elsewhere must not hide a change to the project's own file.
    own = [place for place in origin.own_places(wanted.path) if place.exists()][:1]
    candidates = own or [place for place in origin.other_places(wanted.path) if place.exists()]
    copies = rule_copies(origin.folder) if wanted.setting == RULES and wanted.digest and not own else []
    for place in [*candidates, *copies]:
        if wanted.digest in (None, digest_of(place)):
            return place
    if candidates:
        raise DataError(f"{candidates[0]} has changed since the run. Restore it, or make a new run.")
    raise DataError(
        f"The run read {wanted.path}, which is missing. Put it back, or run this command in the folder that holds it."
    )


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (`..` is to undo a step, even one through a link)
