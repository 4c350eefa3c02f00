"""spaCy's small pipelines: their names, and fetching the English one."""

import io
from importlib.util import find_spec
from pathlib import Path

from textent.resources.fetching import Files, download, fetched_folder, verified

LANGUAGES_WITH_MODEL = frozenset("ca da de el en es fi fr it lt nl no pl pt ro ru sv".split())  # noqa: SIM905
"""Those of textent's languages for which spaCy 3.8 publishes a pipeline."""

_PACKAGE = "en_core_web_sm"
_SERIES = "3.8"
_RELEASE = f"{_PACKAGE}-{_SERIES}.0"
_RELEASE_URL = f"https://github.com/explosion/spacy-models/releases/download/{_RELEASE}/{_RELEASE}.tar.gz"
_RELEASE_SHA256 = "14a2f31bc476af87019819ea8c9948fabdfd473a442edd6b1cba62bf0c2c0f55"
_CONDA_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def small_model_name(language: str) -> str:
    """Return the name of a language's small pipeline. spaCy lists Norwegian under the code of Bokmål."""
    return _PACKAGE if language == "en" else f"{'nb' if language == 'no' else language}_core_news_sm"


def english_model_folder() -> Path:
    """Return a folder for `spacy.load`: the installed model's, or else one fetched into the cache."""
    return _installed() or fetched_folder(
        _RELEASE,
        title="spaCy's English model",
        remedy=f"install it with `python -m spacy download {_PACKAGE}`, or use annotator=light",
        publisher=_from_release,
        conda_forge=_from_conda_forge,
    )


def _installed() -> Path | None:
    spec = find_spec(_PACKAGE)
    if spec is None or spec.origin is None:
        return None
    return next(Path(spec.origin).parent.glob(f"{_PACKAGE}-{_SERIES}.*"), None)


def _from_release() -> Files:
    import tarfile

    inside = f"/{_PACKAGE}/{_RELEASE}/"
    content = verified(download(_RELEASE_URL, _PACKAGE), _RELEASE_SHA256)
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        return {
            member.name.partition(inside)[2]: stream.read()
            for member in archive
            if inside in member.name and (stream := archive.extractfile(member))
        }


def _from_conda_forge() -> Files:
    from textent.resources.conda_forge import package_folder

    return package_folder(f"spacy-model-{_PACKAGE}", _CONDA_SHA256, f"site-packages/{_PACKAGE}/{_RELEASE}")
