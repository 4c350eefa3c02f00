"""WordNet 3.0 and RTE1-3, as NLTK distributes them."""

import io
import os
import sys
import threading
import warnings
import zipfile
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from textent.resources.fetching import Files, download, fetched_folder, unpacked_folder, verified
from textent.resources.user_files import user_path
from textent.runtime.progress import progress, usable_cores

_INDEX_URL = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/index.xml"
_CONDA_SHA256 = "9e0382b071234d365cbcfab0cc9e883f9673865af1a39dd477527e4833ce37cd"
"""A build of 2019.07.04 that has both corpora early in its archive. It is listed for Linux, but holds only data."""
_CONDA_FILE_COUNT = 25
"""How many files the two corpora have in that build."""
_CONDA_FOLDER = "lib/nltk_data/"
_CORPORA = {"wordnet": "data.noun", "rte": "rte3_test.xml"}
"""Each corpus, with a file by which a copy of it is recognised."""
_readers: WeakValueDictionary[tuple[str, int], Any] = WeakValueDictionary()
"""Tables that are built one after another share a reader, but it is too large to keep for good."""


def wordnet_folder() -> Path:
    return _corpus_folder("wordnet")


def rte_folder() -> Path:
    """Return the folder that holds rte1_dev.xml to rte3_test.xml."""
    return _corpus_folder("rte")


def wordnet_reader() -> Any:
    """Return NLTK's `WordNetCorpusReader` on `wordnet_folder()`. It takes seconds to load."""
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class EnglishWordNet(WordNetCorpusReader):  # type: ignore[misc]
        def map_wn(self, version: str = "wordnet") -> None:
            """Skip the map to other languages' wordnets, which would look for a second copy."""

        def open(self, file: str) -> io.StringIO:
            """Return the file in memory, where it is read faster. It is ASCII, so its byte offsets still hold."""
            return io.StringIO(Path(folder, file).read_bytes().decode("latin-1"), newline="")

    folder = str(wordnet_folder())
    if folder not in nltk.data.path:
        nltk.data.path.append(folder)  # NLTK opens only what lies on this path
    key = folder, threading.get_ident()  # a reader seeks in its files, so threads cannot share one
    if (reader := _readers.get(key)) is None:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The multilingual functions")
            reader = _readers[key] = EnglishWordNet(folder, None)
    return reader


def _corpus_folder(name: str) -> Path:
    for root in _nltk_path():
        folder, archive = root / "corpora" / name, root / "corpora" / f"{name}.zip"
        if os.access(folder / _CORPORA[name], os.R_OK):
            return folder.resolve()
        if os.access(archive, os.R_OK) and zipfile.is_zipfile(archive):  # NLTK leaves WordNet zipped
            return unpacked_folder(archive, _unzipped) / "corpora" / name
    root = fetched_folder(
        "nltk_data",
        title="WordNet and RTE1-3",
        remedy="put NLTK's corpora `wordnet` and `rte` under the folder that NLTK_DATA names",
        publisher=_from_nltk,
        conda_forge=_from_conda_forge,
    )
    return root / "corpora" / name


def _nltk_path() -> list[Path]:
    """Return `nltk.data.path`, without the two seconds that importing NLTK takes."""
    if loaded := sys.modules.get("nltk.data"):
        return [Path(str(folder)) for folder in loaded.path]
    chosen = [folder for folder in os.environ.get("NLTK_DATA", "").split(os.pathsep) if folder]
    if sys.platform == "win32":
        system = [os.environ.get("APPDATA", "C:\\"), "C:\\", "D:\\", "E:\\"]
    else:
        system = ["/usr/share", "/usr/local/share", "/usr/lib", "/usr/local/lib"]
    parents = ["~", sys.prefix, f"{sys.prefix}/share", f"{sys.prefix}/lib", *system]
    folders = [*chosen, *(f"{parent}/nltk_data" for parent in parents)]
    return list(map(user_path, folders))


def _from_nltk() -> Files:
    from xml.etree import ElementTree

    index = ElementTree.fromstring(download(_INDEX_URL, "NLTK's index"))
    packages = {package.get("id"): package.attrib for package in index.iter("package")}
    files: dict[str, bytes] = {}
    for name in _CORPORA:
        files |= _unzipped(verified(download(packages[name]["url"], name), packages[name]["sha256_checksum"]))
    return files


def _from_conda_forge() -> Files:
    """The package holds all of NLTK's data in one bzip2 stream, which is read up to the last wanted file."""
    import tarfile

    import indexed_bzip2

    from textent.resources.conda_forge import downloaded_package

    wanted = tuple(f"{_CONDA_FOLDER}corpora/{name}/" for name in _CORPORA)
    files = {}
    with (
        downloaded_package("nltk_data", _CONDA_SHA256, "linux-64") as package,
        indexed_bzip2.open(str(package), parallelization=usable_cores()) as unpacked,
        tarfile.open(fileobj=unpacked, mode="r:") as archive,
        progress("Unpacking nltk_data", None) as advance,
    ):
        for member in archive:
            advance(1)
            if member.name.startswith(wanted) and (stream := archive.extractfile(member)):
                files[member.name.removeprefix(_CONDA_FOLDER)] = stream.read()
            if len(files) == _CONDA_FILE_COUNT:
                break
    return files


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {
            f"corpora/{name}": archive.read(name) for name in archive.namelist() if not name.endswith("/")
        }
