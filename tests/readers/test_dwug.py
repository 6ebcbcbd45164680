import re
import shutil

import numpy as np
import pytest
import yaml

import sparv_gramprof as gramprof
from sparv_gramprof.errors import InputError
from sparv_gramprof.readers import dwug
from tests.conftest import ROOT
from tests.embeddings.planes import FRAMES, MODEL

HEADER = "lemma\tpos\tdate\tgrouping\tidentifier\tdescription\tcontext\tindexes_target_token\tindexes_target_sentence\n"
ROWS = (
    "plane_nn\tnn2\t1836\t1\tnf_1836_7.txt-19-2\t \tSo. \"Två planes, he'd say. No.\t9:15\t4:26\n"
    "plane_nn\tnn1\t \t2\tb\t \tplane\t0:5\t \n"
    "plane_nn\tnn1\t1836\t1\tnf_1836_7.txt-20-1\t \tnot located\t3:3\t0:11\n"
)


def read(tmp_path, content):
    (path := tmp_path / "uses.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(dwug.read(path, gramprof.Options()))


@pytest.mark.parametrize(
    "content",
    [
        HEADER + ROWS,
        "\ufeff" + (HEADER + ROWS + "\n").replace("\n", "\r\n"),
        (HEADER + ROWS).replace("\n", "\r"),
        re.sub(r"[^\t\n]+", lambda cell: '"' + cell[0].replace('"', '""') + '"', HEADER + ROWS),
        HEADER.replace("lemma", "target") + ROWS.strip(),
        HEADER + ROWS.replace("So. \"Två planes, he'd say. No.", '"So. ""Två planes, he\'d say. No."'),
    ],
)
def test_each_usage_is_a_sentence_of_its_document(tmp_path, content):
    [batch] = read(tmp_path, content)
    assert batch.tokens["form"].to_list() == ['"', "Två", "planes", ",", "he'd", "say", ".", "plane", "not", "located"]
    known = batch.tokens.drop_nulls("lemma").select("sentence", "id", "lemma", "pos")
    assert known.rows() == [(0, 3, "plane", "NOUN"), (1, 1, "plane", "NOUN")]
    assert batch.texts.rows() == [("nf_1836_7.txt", "1", "1836"), ("b", "2", None)]
    assert batch.sentences["text"].to_list() == [0, 1, 0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ((HEADER + ROWS).replace("\t", ","), "uses.csv:1: there is no column 'lemma'"),
        (HEADER + ROWS.replace("\tplane\t", "\tpla\tne\t"), "uses.csv:3: expected 9 tab-separated columns, found 10"),
        (HEADER + ROWS.replace("0:5", "45:50"), "uses.csv:3: .*'45:50' is not a word"),
        ((HEADER + ROWS).encode("latin-1"), "uses.csv:2: this is not UTF-8"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_the_shipped_config_evaluates_a_data_set(corpus):
    random = np.random.default_rng(1)
    words = {"plane": ("geometry", "aircraft"), "bank": ("money", "money"), "dog": ("animal", "animal")}
    for word, senses in words.items():
        rows = HEADER
        for number in range(40):
            subject, verb, place = (random.choice(each.split()) for each in FRAMES[senses[number % 2]])
            left = f"The {subject} will {verb} the "
            context, target = f"{left}{word} at the {place}.", f"{len(left)}:{len(left + word)}"
            rows += f"{word}_nn\tnn1\t \t{1 + number % 2}\t{word}{number}\t \t{context}\t{target}\t0:{len(context)}\n"
        corpus.write(f"source/{word}_nn/uses.csv", rows)
        corpus.write(f"source/{word}_nn/judgments.csv", "identifier1\tidentifier2\tjudgment\n")
    corpus.write("graded.txt", "plane_nn\t0.9\nbank_nn\t0.1\ndog_nn\t0\n")
    path = shutil.copy(ROOT / "corpus_configs/dwug/config.yaml", corpus.folder / "config.yaml")
    config = yaml.safe_load(path.read_text())
    config["sparv_gramprof"]["embeddings"] = {"model": MODEL}
    corpus.write("config.yaml", yaml.safe_dump(config))
    corpus.sparv()
    assert corpus.table("scores").filter(status="changed").select("target", "tokens").rows() == [("plane_nn", 40)]
    assert corpus.table("evaluation").filter(experiment="default", metric="spearman")["value"][0] >= 0.5
    assert len(corpus.record()["inputs"]["files"]) == 3
