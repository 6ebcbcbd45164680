"""Damaged input gives a result or an error that names the file, and never a traceback."""

import random

import numpy as np
import pytest
import yaml

from sparv_gramprof import GramprofError, Options, cli
from sparv_gramprof.cli import init
from sparv_gramprof.config.groups.evaluation import GoldOptions
from sparv_gramprof.evaluation.gold import read_gold
from sparv_gramprof.readers import profiles_json
from tests.corpus import sentence

ODD = [*(bytes([byte]) for byte in b"\t\n\r ,;:\"'#=|<>/{}[]-_0\0\xff"), b"", b"\t\t", b"\\ud800", b"NaN", b"1e999"]
ODD += [b"9" * 5000, b"[" * 600, b"null", b"word", b"NOUN", "\u2028".encode(), "\ufeff".encode(), "²".encode()]


def damaged(originals, number):
    """Yield the name and content of some files, each with a few stretches replaced."""
    chance = random.Random(1)
    for _ in range(number):
        name, text = chance.choice(originals)
        data = text.encode()
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(data) + 1)
            data = data[:start] + chance.choice(ODD) + data[start + chance.choice([0, 0, 1, 4, 40]) :]
        yield name, data


def test_profiles_json(tmp_path):
    original = '{"stab_NOUN": {"Number=Sing": 80, "": 1.0}, "å": {"_": 12}, "b": {}}'
    outcomes = set()
    for name, data in damaged([("a_morph.json", original)], 1000):
        (tmp_path / name).write_bytes(data)
        try:
            tallies = list(profiles_json.read(tmp_path / name, Options()))
        except GramprofError as error:
            assert name.encode() in str(error).encode()
            outcomes.add("refused")
        else:
            assert all(tally.counts["count"].min() >= 0 for tally in tallies)
            outcomes.add("read")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("pairs", [["a to b"], ["a to b", "b to c"]])
def test_gold(tmp_path, pairs):
    texts = ["x\t1\ny_nn\t0\n", "word;pos;gold\nx;NOUN;0,5\ny;;1\n", "x 0,4\ny 1,0\n", "x,1,0\ny,0,1\n", "x 1 0"]
    outcomes = set()
    for task, data in damaged([(task, text) for task in ("graded", "binary") for text in texts], 1000):
        (path := tmp_path / "gold.txt").write_bytes(data)
        try:
            golds = read_gold(GoldOptions(**{task: dict.fromkeys(pairs, path)}), ["a", "b", "c"])
        except GramprofError as error:
            assert path.name in str(error)
            outcomes.add("refused")
        else:
            assert all(len(gold.words) == np.isfinite(gold.values).sum() > 0 for gold in golds)
            outcomes.add("read")
    assert outcomes == {"read", "refused"}


def test_init(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(init, "own_setup", lambda: "")
    vrt = '<text date="1893">\n<s>\nDogs\tdog\tNOUN\t1\t2\tnsubj\nbark\tbark\tVERB\t2\t0\troot\n</s>\n</text>\n'
    originals = [
        ("a.conllu", sentence("Dogs|dog|NOUN|Number=Plur", "bark", newdoc="a", date="1893-04-12")),
        ("a.vrt", vrt),
        ("a.vrt", f"<!-- #vrt positional-attributes: word lemma pos ref head deprel -->\n{vrt}"),
        ("a.xml", '<text datum="1893"><s>\n<w lemma="|a|" ref="1" dephead="" deprel="ROOT">a</w>\n</s></text>'),
        ("a.xml", '<all><letter year="1893">Dear Sir.</letter></all>'),
        ("a.vrt.gz", vrt),
    ]
    written = 0
    for number, (name, data) in enumerate(damaged(originals, 100)):
        (folder := tmp_path / str(number)).mkdir()
        (folder / name).write_bytes(data)
        if cli.main(["init", str(folder)]):
            assert name in capsys.readouterr().err
        else:
            config = yaml.safe_load((folder / "config.yaml").read_bytes())
            written += Options.of(config["sparv_gramprof"]).method == "calibrated"
    assert written > 50
