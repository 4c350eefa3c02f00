"""Corpora and rule files that users must get themselves, and keep under TEXTENT_DATA."""

import os
from pathlib import Path

from textent.errors import ResourceError

_TAC = (
    "Get it from NIST's Text Analysis Conference (https://tac.nist.gov/data/), under its research agreement"
)
_WHERE_TO_GET = {
    "rte/RTE4": _TAC,
    "rte/RTE5": _TAC,
    "rte/RTE6": _TAC,
    "sick/": "Get SICK (Marelli et al. 2014) from SemEval-2014 Task 1 (https://alt.qcri.org/semeval2014/task1/)",
    "rules/verbocean": "Get VerbOcean (Chklovski and Pantel 2004) from https://demo.patrickpantel.com/demos/verbocean/",
    "rules/catvar": "Get CatVar 2.1 (Habash and Dorr 2003) from https://github.com/nizarhabash1/catvar",
}


def find_data_file(relative: str) -> Path | None:
    folder = os.environ.get("TEXTENT_DATA")
    path = Path(folder or "", relative).expanduser()
    return path if folder and path.exists() else None


def data_file(relative: str) -> Path:
    """A file or folder under TEXTENT_DATA, such as `rules/catvar21.signed`."""
    if path := find_data_file(relative):
        return path
    where = next((how for start, how in _WHERE_TO_GET.items() if relative.startswith(start)), "Get a copy")
    if folder := os.environ.get("TEXTENT_DATA"):
        place = f"save it as {Path(folder, relative)}"
    else:
        place = f"save it as FOLDER/{relative} and set TEXTENT_DATA=FOLDER"
    raise ResourceError(
        f"{relative} is missing, and textent may not fetch it for you. {where}, then {place}."
    )
