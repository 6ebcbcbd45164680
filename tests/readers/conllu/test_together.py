"""Tiny files are parsed together, with the results and the errors that each gives alone."""

import gzip
import random

import pytest

from sparv_gramprof import GramprofError, Options, count
from sparv_gramprof.readers.conllu import reader
from tests.corpus import sentence
from tests.readers.conllu.test_reader import random_text

WORDS = sentence("Dogs|dog|NOUN|Number=Plur", "bark|bark|VERB|Tense=Pres")
AWKWARD = [
    "",
    "\n\n",
    "# date = 1700\n",
    f"\n\n{WORDS}",
    f"\ufeff{WORDS}",
    f"\ufeff# date = 1900\n{WORDS}",
    WORDS.rstrip(),
    f"# sent_id = a\n{WORDS}".replace("\n", "\r\n"),
    f"{WORDS}# sent_id = stray\n# author = Stray\n",
    f"# newdoc id = a\n{WORDS}# newdoc id = b\n{WORDS}# newdoc id = a\n{WORDS}",
    "1\tdogs\tdog\tNOUN\tNNS\t_\t0\troot\t_\t_\n",
]
CONTAGIOUS = [
    "1\thus\thus\tNN\tNN.NEU.SIN.IND.NOM\t_\t0\tss\t_\t_\n",
    "# author = Stray\n1-2\tab\t_\t_\t_\t_\t_\t_\t_\t_\n",
]


def tables(batches):
    return [(b.tokens.rows(), b.sentences.rows(), b.texts.rows(named=True), b.varying) for b in batches]


@pytest.mark.parametrize("seed", range(6))
def test_files_give_what_they_give_alone(tmp_path, seed, monkeypatch):
    contents = [*AWKWARD, *CONTAGIOUS[seed:][:1], WORDS, WORDS, *([random_text(seed)] if seed == 2 else [])]
    random.Random(seed).shuffle(contents)
    paths = [tmp_path / f"{number}.conllu{'.gz' * (number % 2)}" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(gzip.compress(content.encode()) if path.suffix == ".gz" else content.encode())
    options = Options.of({})
    alone = [tables(reader.read(path, options)) for path in paths]
    read, singly = reader.read, []
    monkeypatch.setattr(reader, "read", lambda path, options: singly.append(path) or read(path, options))
    assert list(map(tables, reader.read_together(paths, options))) == alone
    assert len(singly) == (len(paths) if seed == 1 else 4)


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (WORDS + "1\ta\tb\n", "b.conllu:4: expected 10"),
        ("3\tx\tx\tX\t_\t_\t0\troot\t_\t_\n", "b.conllu:1: word number 3 is out of order"),
    ],
)
def test_an_error_names_its_own_file_and_line(tmp_path, faulty, message):
    for name, content in zip("abc", [WORDS, faulty, WORDS], strict=True):
        (tmp_path / f"{name}.conllu").write_text(content)
    with pytest.raises(GramprofError, match=message):
        count(tmp_path)
