"""Raw text through real Stanza, with small models."""

import hashlib
import json
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
import yaml

from sparv_gramprof.config import Options
from sparv_gramprof.errors import ConfigError, InputError
from sparv_gramprof.readers.plain_text import open_plain
from sparv_gramprof.readers.standoff.reader import Standoff
from sparv_gramprof.readers.stanza import pieces as stanza_pieces
from sparv_gramprof.readers.stanza import tasks as stanza_tasks
from sparv_gramprof.readers.stanza.lemmas import lemmas_under_every_tag
from sparv_gramprof.readers.stanza.models import Models, as_document, processors
from sparv_gramprof.readers.stanza.parser import Parser
from tests.conftest import ROOT

COLUMNS = ["form", "lemma", "pos", "feats", "head", "deprel"]


def raw(content, **elements):
    return Standoff(list(elements), lambda: content, lambda name: np.array(elements[name]), None)


def parser(folder, resources, **stanza):
    options = Options.of({"stanza": {"dir": resources, **stanza}})
    models = Models.of("en", options.stanza)
    return Parser(models, folder / models.identity(folder), None, options)


def parse(parser, file, targets=None):
    forms = parser.prepare([file], targets and (lambda lemmas: lemmas.is_in(targets)), 1, lambda done, total: None)
    return list(parser.read(file, forms))


@pytest.fixture
def speech(data):
    return (data / "sotu/1790_george_washington_n.txt").read_text()[:3000]


def test_the_parse_is_that_of_a_stock_pipeline(tmp_path, data, speech):
    speech += "\n\nA\n\nIn 1790, Ærø had 3.5 mills: see www.example.org!"
    (batch,) = parse(parser(tmp_path, data / "stanza"), raw(speech))
    import stanza

    pipeline = stanza.Pipeline("en", dir=str(data / "stanza"), download_method=None, verbose=False)
    expected = pipeline(speech).get(["text", "lemma", "upos", "feats", "head", "deprel"])
    assert batch.tokens.select(COLUMNS).rows() == list(map(tuple, expected))


def test_short_files_that_are_parsed_together_get_their_own_parses(tmp_path, data, speech):
    files = [raw(speech[start:end]) for start, end in ((0, 300), (300, 2000), (2000, 3000))]
    together = parser(tmp_path / "together", data / "stanza")
    together.prepare(files, None, 1, lambda done, total: None)
    for file in files:
        (alone,) = parse(parser(tmp_path / "alone", data / "stanza"), file)
        assert next(together.read(file, None)).tokens.equals(alone.tokens)


def test_targets_lose_nothing_and_a_second_run_needs_no_model(tmp_path, data, speech, monkeypatch):
    whole, part = (parser(tmp_path / name, data / "stanza") for name in ("whole", "partial"))
    (full,) = parse(whole, raw(speech))
    targets = ["state", "have", "provide"]
    (some,) = parse(part, raw(speech), targets)
    found = [batch.tokens.filter(pl.col("lemma").is_in(targets)) for batch in (full, some)]
    assert found[0].equals(found[1]) and {"has", "had"} <= set(found[0]["form"])
    assert len(some.tokens) + some.sentences["skipped"].sum() == len(full.tokens) > len(some.tokens)
    assert some.sentences["weight"].sum() == len(full.sentences)
    assert parse(whole, raw(speech), targets)[0].tokens.equals(some.tokens)
    assert parse(part, raw(speech))[0].tokens.equals(full.tokens)

    monkeypatch.delattr(stanza_tasks, "processors")
    assert parse(part, raw(speech), ["citizen"])[0].tokens["lemma"].is_in(["citizen"]).any()


def test_possible_lemmas_are_those_of_the_lemmatiser_under_every_tag(tmp_path, data, speech):
    steps = processors(parser(tmp_path, data / "stanza").models)
    forms, tags = sorted({*speech.split()[:150], "Ærøs", "wolves", "_"}), steps["pos"].get_known_upos()
    document = steps["lemma"].process(as_document([[{"text": form, "upos": tag}] for form in forms for tag in tags]))
    assert lemmas_under_every_tag(steps["lemma"], forms, tags) == set(map(tuple, document.get(["text", "lemma"])))


def test_a_damaged_piece_is_parsed_again(tmp_path, data):
    ours = parser(tmp_path, data / "stanza")
    (before,) = parse(ours, raw("The dogs bark."))
    next(ours.folder.glob("*.words")).write_bytes(b"PAR1")
    assert parse(ours, raw("The dogs bark."))[0].tokens.equals(before.tokens)


def test_invisible_characters_make_no_difference(tmp_path, data):
    ours = parser(tmp_path, data / "stanza")
    (clean,), (saved,) = (parse(ours, raw(text)) for text in ("The people speak.", "\ufeffThe peo\xadple speak.\n"))
    assert saved.tokens.equals(clean.tokens)


def test_long_sentences_and_texts_are_split_and_keep_their_places(tmp_path, data, monkeypatch):
    monkeypatch.setattr(stanza_pieces, "PIECE_CHARACTERS", 200)
    text = "Not a text" + "Head" + "the cat and the dog and " * 30 + " \n "
    file = raw(text, text=[[10, len(text)]], head=[[10, 14]])
    ours = parser(tmp_path, data / "stanza", max_sentence_length=10)
    (batch,) = parse(ours, file)
    assert batch.tokens["id"].max() == 10 and batch.tokens["deprel"].is_not_null().all()
    assert [text[start:end] for start, end in ours.words(file).select("start", "end").rows()] == [
        "Head",
        *text[14:].split(),
    ]
    assert parse(ours, raw(" \n")) == []


def test_multiword_tokens_become_their_words(tmp_path, data, monkeypatch):
    """The small models have no multiword tokens, so two steps are stand-ins that work on a real Stanza document."""
    from stanza import Document

    tokens = [{"id": (1,), "text": "du", "misc": "MWT=Yes|start_char=0|end_char=2"}]
    tokens.append({"id": (2,), "text": "pain", "misc": "start_char=3|end_char=7"})

    def expand(document):
        document.set_mwt_expansions(["de le"])
        return document

    steps = {"tokenize": lambda text: Document([tokens], text), "mwt": expand}
    monkeypatch.setattr(stanza_tasks, "processors", lambda _: {k: SimpleNamespace(process=v) for k, v in steps.items()})
    stanza_tasks.tokenise(Models("fr", Options().stanza), "du pain", tmp_path / "words")
    words = stanza_tasks.load(tmp_path / "words").select("id", "form", "start", "end")
    assert words.rows() == [(1, "de", 0, 1), (2, "le", 1, 2), (3, "pain", 3, 7)]


def test_plain_text_in_another_encoding_is_explained(tmp_path):
    (path := tmp_path / "a.txt").write_bytes("Café".encode("latin-1"))
    with pytest.raises(InputError, match=r"(?s)a\.txt: this is not UTF-8 text.*encoding: latin-1"):
        open_plain(path, {"encoding": "UTF-8"}).text()


def test_missing_models_are_explained(tmp_path, data):
    with pytest.raises(ConfigError, match=r"no readable resources\.json"):
        parser(tmp_path, tmp_path)
    with pytest.raises(ConfigError, match=r"no models for the language 'de'(.|\n)*en, sv"):
        parser(tmp_path, data / "stanza", language="de")
    with pytest.raises(ConfigError, match=r"metadata\.language"):
        Models.of("und", Options().stanza)
    with pytest.raises(ConfigError, match=r"stanza\.package"):
        parse(parser(tmp_path, data / "stanza", package="large"), raw("Dogs bark."))


@pytest.mark.parametrize("age", ["older", "newer"])
def test_models_of_another_stanza_version_are_explained(tmp_path, data, age):
    import torch

    folder = shutil.copytree(data / "stanza", tmp_path / "models", copy_function=shutil.copyfile)
    if age == "older":
        resources = json.loads((folder / "resources.json").read_bytes())
        del resources["en"]["packages"]
        (folder / "resources.json").write_text(json.dumps(resources))
    else:
        model = torch.load(folder / "en/lemma/small.pt", weights_only=True)
        torch.save(model | {"dicts": (*model["dicts"], {})}, folder / "en/lemma/small.pt")
    with pytest.raises(ConfigError, match=r"(?s)another version of Stanza than 1\.10.*stanza\.download\('en'"):
        parse(parser(tmp_path, folder), raw("Dogs bark."))


def test_the_sotu_config_gives_scores_and_other_exporters_a_whole_parse(corpus, data):
    for path in (data / "sotu").glob("19[09]1*"):
        corpus.write(f"source/{path.name}", ("Caf\x07é \r\n" + path.read_text()[:2500]).encode("latin-1", "ignore"))
    config = yaml.safe_load((ROOT / "corpus_configs/sotu/config.yaml").read_text())
    config["sparv_gramprof"] |= {"stanza": {"dir": str(data / "stanza")}, "targets": ["people"]}
    config["metadata"]["language"], config["sparv_gramprof"]["stanza"]["language"] = "ang", "en"
    corpus.write("config.yaml", yaml.safe_dump(config | {"text_import": {"encoding": "latin-1"}}))
    assert "sentences that can hold a target" in corpus.sparv("run", "sparv_gramprof:scores")
    assert not list(corpus.folder.glob("sparv-workdir/*/@text"))

    corpus.sparv("run", "xml_export:pretty")
    exported = corpus.folder.glob("export/xml_export.pretty/*.xml")
    tokens = [token for path in exported for token in ElementTree.parse(path).iter("token")]
    assert tokens[0].text == "Café" and all(token.get("deprel") and token.get("pos") for token in tokens)
    assert corpus.table("periods")["tokens"].sum() == len(tokens)
    assert corpus.table("scores")["tokens"].sum() == sum(token.get("lemma") == "people" for token in tokens) > 0


@pytest.fixture
def hub(tmp_path, data):
    """A local server in the place of Stanza's hub, with the small English models."""
    folder = tmp_path / "hub"
    shutil.copytree(data / "stanza/en", folder / "en")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    url = f"http://127.0.0.1:{server.server_port}"
    resources = json.loads((data / "stanza/resources.json").read_bytes()) | {"url": url + "/{lang}/{filename}"}
    for path in folder.glob("en/*/*.pt"):
        resources["en"][path.parent.name][path.stem]["md5"] = hashlib.md5(path.read_bytes()).hexdigest()
    (folder / "resources_1.10.0.json").write_text(json.dumps(resources))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield {"STANZA_RESOURCES_URL": url, "STANZA_RESOURCES_DIR": str(tmp_path / "models"), "no_proxy": "127.0.0.1"}
    server.shutdown()
    server.server_close()


def test_models_come_from_the_hub_and_xml_texts_keep_their_dates(corpus, hub):
    corpus.environment = corpus.environment | hub
    texts = '<text date="1850"><p>I like the dogs</p></text><text date="1950">I like the <b>dog</b></text>'
    corpus.write("source/letters.xml", f"<corpus><note>No dog here.</note>{texts}</corpus>")
    corpus.configure("xml_import:parse", sections={"classes": {"token": "sparv_gramprof.token"}}, periods="century")
    assert "%|" not in corpus.sparv("run", "sparv_gramprof:scores")
    found = corpus.table("profiles").filter(lemma="dog", category="Number", count=1)
    assert found.select("period", "value").rows() == [("1800-1899", "Plur"), ("1900-1999", "Sing")]
    assert corpus.table("periods")["tokens"].to_list() == [4, 4]
