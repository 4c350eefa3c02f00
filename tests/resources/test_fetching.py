import hashlib
import io
import tarfile
import zipfile
from types import SimpleNamespace

import pytest

from textent.errors import ResourceError, SettingError
from textent.resources import conda_forge, nltk_data, spacy_model
from textent.resources.fetching import fetched_folder

FETCH = """
import resource, sys
from textent.resources import nltk_data

nltk_data._INDEX_URL = sys.argv[1] + "/index.xml"
nltk_data._nltk_path = list
nltk_data._from_conda_forge = sys.exit
"""
SHOW = 'print(len((nltk_data.wordnet_folder() / "data.noun").read_bytes()))'
NOUNS = b"dog\n" * 5000


def zipped(name, content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(name, content)
    return stream.getvalue()


def tarred(files, mode):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stream.getvalue()


def unreachable():
    raise OSError("no route")


@pytest.fixture
def nltk_server(server, cache, monkeypatch):
    """NLTK's index and two packages on loopback, with no copy at hand and no other route."""
    packages = {"wordnet": zipped("wordnet/data.noun", NOUNS), "rte": zipped("rte/rte3_test.xml", "<r/>")}
    entries = "".join(
        f'<package id="{name}" url="{server.url}/{name}" '
        f'sha256_checksum="{hashlib.sha256(body).hexdigest()}"/>'
        for name, body in packages.items()
    )
    server.files = {f"/{name}": body for name, body in packages.items()}
    server.files["/index.xml"] = f"<nltk_data><packages>{entries}</packages></nltk_data>".encode()
    monkeypatch.delenv("TEXTENT_SOURCE", raising=False)
    monkeypatch.setattr(nltk_data, "_INDEX_URL", f"{server.url}/index.xml")
    monkeypatch.setattr(nltk_data, "_nltk_path", list)
    monkeypatch.setattr(nltk_data, "_from_conda_forge", unreachable)
    return server


def test_both_corpora_are_fetched_once(nltk_server):
    assert (nltk_data.wordnet_folder() / "data.noun").read_bytes() == NOUNS
    assert (nltk_data.rte_folder() / "rte3_test.xml").read_text() == "<r/>"
    assert nltk_server.requests == ["/index.xml", "/wordnet", "/rte"]


def test_a_truncated_file_is_fetched_again(nltk_server):
    (nltk_data.wordnet_folder() / "data.noun").write_bytes(NOUNS[:99])
    assert (nltk_data.wordnet_folder() / "data.noun").read_bytes() == NOUNS


def test_a_wrong_checksum_stores_nothing(nltk_server, cache):
    nltk_server.files["/rte"] = zipped("rte/rte3_test.xml", "<other/>")
    with pytest.raises(ResourceError, match=r"checksum; from conda-forge: no route.*NLTK_DATA"):
        nltk_data.rte_folder()
    assert not list(cache.rglob("corpora"))


def test_four_processes_share_one_download(nltk_server, python):
    processes = [python(FETCH + SHOW, nltk_server.url) for _ in range(4)]
    assert [process.communicate()[0] for process in processes] == [f"{len(NOUNS)}\n"] * 4
    assert nltk_server.requests.count("/wordnet") == 1


def test_the_run_after_a_killed_download_works(nltk_server, python):
    nltk_server.flowing.clear()
    process = python(FETCH + SHOW, nltk_server.url)
    assert nltk_server.stalled.wait(60)
    process.kill()
    nltk_server.flowing.set()
    assert (nltk_data.wordnet_folder() / "data.noun").read_bytes() == NOUNS


def test_a_full_disk_is_explained_and_leaves_nothing(nltk_server, python, cache):
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (9999, 9999))\n"
    assert "Set TEXTENT_CACHE" in python(FETCH + limit + SHOW, nltk_server.url).communicate()[1]
    assert not list(cache.rglob("corpora"))


def test_routes(cache, monkeypatch):
    def fetch(name, publisher):
        folder = fetched_folder(
            name, title="it", remedy="", publisher=publisher, conda_forge=lambda: {"by": b"conda"}
        )
        return (folder / "by").read_text()

    monkeypatch.delenv("TEXTENT_SOURCE", raising=False)
    assert fetch("open", lambda: {"by": b"publisher"}) == "publisher"
    assert fetch("closed", unreachable) == "conda"
    with pytest.raises(ResourceError, match="outside its folder"):
        fetch("escaping", lambda: {"../by": b""})
    monkeypatch.setenv("TEXTENT_SOURCE", "conda-forge")
    assert fetch("restricted", lambda: {"by": b"publisher"}) == "conda"
    monkeypatch.setenv("TEXTENT_SOURCE", "conda")
    with pytest.raises(SettingError, match="conda-forge"):
        fetch("mistyped", unreachable)


def test_copies_on_nltks_path_come_first_even_zipped(nltk_server, tmp_path, monkeypatch):
    corpora = tmp_path / "own/corpora"
    (corpora / "rte").mkdir(parents=True)
    (corpora / "rte/rte3_test.xml").touch()
    (corpora / "wordnet.zip").write_bytes(zipped("wordnet/data.noun", "mine"))
    monkeypatch.setattr(nltk_data, "_nltk_path", lambda: [tmp_path / "absent", corpora.parent])
    assert nltk_data.rte_folder() == (corpora / "rte").resolve()
    assert (nltk_data.wordnet_folder() / "data.noun").read_text() == "mine"
    assert not nltk_server.requests


def test_our_idea_of_nltks_path_is_nltks_and_it_opens_our_wordnet(python, monkeypatch):
    monkeypatch.setenv("NLTK_DATA", "~/corpora")
    script = """
from textent.resources.nltk_data import _nltk_path, wordnet_reader
before = _nltk_path()
import nltk
print(before == _nltk_path(), wordnet_reader().synset("dog.n.01").lemma_names()[1])
"""
    assert python(script).communicate() == ("True domestic_dog\n", "")


def test_the_english_model_from_its_release(server, cache, monkeypatch):
    inside = "en_core_web_sm-3.8.0/en_core_web_sm"
    files = {f"{inside}/__init__.py": b"", f"{inside}/en_core_web_sm-3.8.0/parser/model": b"weights"}
    server.files["/model"] = tarred(files, "w:gz")
    monkeypatch.delenv("TEXTENT_SOURCE", raising=False)
    monkeypatch.setattr(spacy_model, "find_spec", lambda name: None)
    monkeypatch.setattr(spacy_model, "_from_conda_forge", unreachable)
    monkeypatch.setattr(spacy_model, "_RELEASE_URL", f"{server.url}/model")
    monkeypatch.setattr(spacy_model, "_RELEASE_SHA256", hashlib.sha256(server.files["/model"]).hexdigest())
    assert (spacy_model.english_model_folder() / "parser/model").read_bytes() == b"weights"


def test_an_installed_english_model_comes_first(cache, tmp_path, monkeypatch):
    installed = tmp_path / "en_core_web_sm/en_core_web_sm-3.8.0"
    installed.mkdir(parents=True)
    (installed.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert spacy_model.english_model_folder() == installed


def test_the_corpora_out_of_the_conda_package(server, monkeypatch):
    wanted = {"corpora/wordnet/data.noun": NOUNS, "corpora/rte/rte3_test.xml": b"<r/>"}
    files = {f"lib/nltk_data/{name}": content for name, content in wanted.items()}
    package = server.files["/package"] = tarred(files | {"lib/nltk_data/corpora/wordnet_ic/x": b"x"}, "w:bz2")
    record = SimpleNamespace(url=f"{server.url}/package", size=len(package))
    monkeypatch.setattr(conda_forge, "find_package", lambda *wanted: record)
    with pytest.raises(ResourceError, match="checksum"):
        nltk_data._from_conda_forge()
    monkeypatch.setattr(nltk_data, "_CONDA_SHA256", hashlib.sha256(package).hexdigest())
    assert nltk_data._from_conda_forge() == wanted
