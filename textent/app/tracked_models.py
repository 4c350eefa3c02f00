"""Find the folder of a model from its id or address in MLflow."""

import re
from pathlib import Path

RUN_ID = re.compile(r"(?:runs:/)?([0-9a-f]{32})(?:/model)?")
_LOGGED_MODEL = re.compile(r"m-[0-9a-f]{32}")
_ADDRESS = re.compile(r"(?:models|file|mlflow-artifacts|s3|gs|wasbs|dbfs):/.+")
_MARKER = "MLmodel"


def model_source(typed: str) -> str:
    """Return the folder of a run id, a model id or an address in MLflow. Any other name is returned as it is."""
    name = typed.rstrip("/").removesuffix(f"/{_MARKER}")
    folder = Path(name).expanduser()
    if folder.exists() and not (folder / _MARKER).is_file():
        return typed
    if (
        not any(pattern.fullmatch(name) for pattern in (RUN_ID, _LOGGED_MODEL, _ADDRESS))
        and not folder.exists()
    ):
        return typed
    from textent.app.store import SAVED_MODEL, download_model

    if name.startswith("file:"):
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        folder = Path(url2pathname(urlsplit(name).path))
    if name.startswith("file:") or folder.exists():
        return str(folder / SAVED_MODEL)
    if run := RUN_ID.fullmatch(name):
        name = f"runs:/{run[1]}/model"
    return str(download_model(f"models:/{name}" if _LOGGED_MODEL.fullmatch(name) else name))
