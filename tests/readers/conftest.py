import polars as pl
import pytest

from sparv_gramprof import Options
from sparv_gramprof.readers.markup import assembly, pieces
from sparv_gramprof.readers.sources import find_sources

KINDS = {"vrt": "vrt", "vert": "vrt", "txt": "vrt", "xml": "sparv_xml", "conllu": "conllu", "conll": "conllu"}


@pytest.fixture
def write(tmp_path):
    def write(content, name):
        path = tmp_path / str(len(list(tmp_path.iterdir()))) / name
        path.parent.mkdir()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path, KINDS[name.split(".")[1]]

    return write


@pytest.fixture
def read(write):
    """A row per token, with its sentence's number in the file and its text's attributes."""

    def read(content, name="a.vrt", **options):
        (source,) = find_sources(*write(content, name), Options.of(options))
        frames, texts, before = [], [], 0
        for batch in source.read():
            of_token = batch.sentences.rename({"id": "sentence_id"})[batch.tokens["sentence"]]
            frames.append(batch.tokens.with_columns(pl.col("sentence") + before).hstack(of_token))
            texts.append(batch.texts)
            before += len(batch.sentences)
        if not frames:
            return pl.DataFrame()
        tokens = pl.concat(frames)
        return tokens.hstack(pl.concat(texts, how="diagonal")[tokens["text"]])

    return read


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_BYTES", 1500)
    monkeypatch.setattr(assembly, "BATCH_TOKENS", 30)
