"""Reading and counting CoNLL-U, against the `conllu` package and against clean files."""

import bz2
import gzip
import lzma
import random
import unicodedata
from collections import Counter

import conllu
import polars as pl
import pytest

from sparv_gramprof import GramprofError, count, score
from sparv_gramprof.readers import stream
from sparv_gramprof.store import joining
from tests.corpus import sentence

CLEAN = sentence(
    "Dogs|dog|NOUN|Number=Plur|2|nsubj", "bark|bark|VERB|Tense=Pres|0|root", sent_id="a", text="Dogs bark"
) + sentence("A|a|DET|_|2|det", "dog|dog|NOUN|Number=Sing|0|root", sent_id="b", text="A dog")


@pytest.fixture
def counted(tmp_path):
    def counted(content, name="a.conllu", **options):
        path = tmp_path / str(len(list(tmp_path.iterdir()))) / name
        path.parent.mkdir()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return count(path, **options)

    return counted


def cells(counts, category):
    return {(row[1], row[4]): row[5] for row in counts.to_frame().filter(pl.col("category") == category).rows()}


def oracle(text):
    """Count with the `conllu` package."""
    found = Counter()
    for tokens in conllu.parse(text):
        words = {word["id"]: word for word in tokens if isinstance(word["id"], int)}
        for word in words.values():
            found[word["lemma"], word["upos"], "deprel", word["deprel"]] += 1
            found.update((word["lemma"], word["upos"], *feature) for feature in (word["feats"] or {}).items())
            if head := words.get(word["head"]):
                found[head["lemma"], head["upos"], "dependent", word["deprel"]] += 1
    return found


def random_text(seed):
    chance, text = random.Random(seed), ""
    for number in range(chance.randint(20, 60)):
        size = chance.choice([1, 2, 5, 12, 120])
        features = ["_", "Number=Sing", "Case=Nom|Number=Plur", "Case=Acc,Dat", "Number[psor]=Sing"]
        words = [
            (word, word, chance.choice(["NOUN", "X"]), chance.choice(features), chance.randint(0, size), relation)
            for word, relation in zip(
                chance.choices(["#", '"', "NA", "null", "a b", "ö", "'", "1", "=1+1", "w"], k=size),
                chance.choices(["obj", "nmod:poss"], k=size),
                strict=True,
            )
        ]
        text += sentence(*words, **({"newdoc": number, "date": 1800 + number % 2} if number % 3 == 0 else {}))
    return text


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_counts_equal_those_of_the_conllu_package_however_the_file_is_cut(counted, monkeypatch, seed):
    text = random_text(seed)
    whole = counted(text)
    monkeypatch.setattr(stream, "CHUNK_BYTES", 1500)
    monkeypatch.setattr(joining, "FEWEST_TOKENS", 1)
    pieces = counted(text)
    assert len(pieces.parts) > 3
    results = [score(counts, periods="year") for counts in (whole, pieces)]
    totals = results[0]["profiles"].group_by("lemma", "pos", "category", "value").agg(pl.sum("count"))
    assert {row[:4]: row[4] for row in totals.rows()} == oracle(text)
    assert pieces.texts.equals(whole.texts)
    for table in ("scores", "profiles", "frequencies"):
        assert results[0][table].equals(results[1][table])


def test_ranges_and_empty_nodes_are_not_words(counted):
    counts = counted(
        "1-2\tmecum\t_\t_\t_\t_\t_\t_\t_\t_\n1\tme\tego\tPRON\t_\t_\t3\tobl\t_\t_\n2\tcum\tcum\tADP\t_\t_\t1\tcase\t_\t_\n"
        "2.1\tit\teo\tVERB\t_\t_\t_\t_\t_\t_\n3\tvenit\tvenio\tVERB\t_\t_\t0\troot\t_\t_\n"
    )
    assert counts.texts["tokens"].to_list() == [3]
    assert cells(counts, "dependent") == {("venio", "obl"): 1, ("ego", "case"): 1}


def test_an_underscore_is_an_unknown_lemma_unless_it_is_the_form(counted):
    counts = counted(sentence("_|_", "Word|_", ("|", "|")))
    assert cells(counts, "feats") == {("_", "_"): 1, ("Word", "_"): 1, ("|", "_"): 1}


def test_a_token_without_a_parse_has_morphology_only(counted):
    counts = counted(sentence("a|a|NOUN|Case=Acc,Dat|_|_"))
    assert (cells(counts, "feats"), cells(counts, "deprel")) == ({("a", "Case=Acc,Dat"): 1}, {})


SAVED = {
    "no comments": lambda text: "".join(line for line in text.splitlines(True) if not line.startswith("#")),
    "doubled space": lambda text: text.replace("A dog", "A  dog"),
    "tab in a comment": lambda text: text.replace("A dog", "A" + "\tdog" * 20).replace("= a", "= a" + "\tx" * 20),
    "no last blank line": lambda text: text.rstrip("\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "more blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n \n\t\t\n\n"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "boms of joined files": lambda text: text.replace("# sent_id", "\ufeff# sent_id"),
    "empty last column": lambda text: text.replace("\t_\n", "\t\n"),
    "trailing tab": lambda text: text.replace("_\n", "_\t\n"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_gives_the_same_counts(counted, how):
    assert counted(SAVED[how](CLEAN)).to_frame().equals(counted(CLEAN).to_frame())


@pytest.mark.parametrize(("ending", "codec"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files_are_read_unless_cut_short(counted, ending, codec):
    packed = codec.compress(CLEAN.encode())
    assert counted(packed, f"a.conllu.{ending}").to_frame().equals(counted(CLEAN).to_frame())
    with pytest.raises(GramprofError, match=rf"(?s)a.conllu.{ending}: cannot be read.*download it again"):
        counted(packed[:-12], f"a.conllu.{ending}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("\tdet\t_\t_", "\tdet\t_"), "a.conllu:8: expected 10 tab-separated columns, found 9"),
        (CLEAN.replace("\tdet\t_\t_", "\tdet\t_\t_\tx\ty"), "a.conllu:8: .* found 12"),
        (CLEAN.replace("1\tA\t", "1 A\t"), "a.conllu:8: .* found 9"),
        (CLEAN.replace("2\tdog", "3\tdog"), "a.conllu:9: word number 3 is out of order"),
        (CLEAN.replace("\t2\tdet", "\tx\tdet"), "a.conllu:8: the head 'x'"),
        (CLEAN.replace("2\tdog", "2\tdög").encode("latin-1"), "a.conllu:9: this is not UTF-8"),
        (CLEAN.encode("utf-16"), "a.conllu:1: this is not UTF-8"),
        (CLEAN.replace("\n", "\r"), "lone carriage return"),
        ("<text>\nword\tNN\n</text>\n", "(?s)a.conllu:1.*sparv_gramprof:vrt"),
        ("# global.columns = ID FORM UPOS\n" + CLEAN, "CoNLL-U Plus"),
        (sentence(*["w"] * 100_001), "more than 100,000 words"),
    ],
    ids=lambda value: str(value)[-30:] if len(value) < 70 else "",
)
def test_bad_input_is_refused_with_its_place(counted, content, message):
    with pytest.raises(GramprofError, match=message):
        counted(content)


def test_a_file_without_lines_is_refused_early(counted):
    with pytest.raises(GramprofError, match="no end of a sentence"):
        counted(gzip.compress(b"x" * 100 * 2**20, 1), "a.conllu.gz")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_damaged_files_give_counts_or_a_clear_error(counted, seed):
    chance = random.Random(seed)
    for _ in range(40):
        data = bytearray(sentence("a", newdoc="d", date=1800).encode() + CLEAN.encode())
        for _ in range(chance.randint(1, 3)):
            place = chance.randrange(len(data))
            data[place : place + chance.choice([0, 1, 9])] = bytes(chance.choices(b'\t\n\r#=-._ 019|"\xff\0', k=1))
        try:
            tokens = counted(bytes(data)).texts["tokens"].sum()
        except GramprofError as error:
            assert "a.conllu" in str(error)
        else:
            lines = [line.split(b"\t") for line in bytes(data).split(b"\n")]
            assert tokens == sum(len(line) >= 10 and line[0].strip().isdigit() for line in lines)


def test_comments_give_texts_and_their_attributes(counted):
    counts = counted(
        sentence("a", newdoc="one", date=1800, printer="P")
        + sentence("b", date=1800, note="of one sentence")
        + sentence("c", date=1801)
        + sentence("d", newdoc="two")
        + "# newdoc\n# meta::date = 1803\n"
        + sentence("e")
    )
    assert counts.texts.select("name", "tokens", "@date", "@printer").rows() == [
        ("one", 2, "1800", "P"),
        ("one", 1, "1801", "P"),
        ("two", 1, None, None),
        ("a#4", 1, "1803", None),
    ]


def test_comments_of_a_document_without_sentences_do_not_pass_to_the_next(counted):
    counts = counted(
        "# newdoc id = a\n# date = 1800\n\n" + sentence("b", newdoc="b") + "# date =\t1900\n" + sentence("c")
    )
    assert counts.texts.select("name", "@date").rows() == [("b", None), ("b", "1900")]


def test_comments_that_may_quote_a_sentence_stay_out_of_the_counts(counted):
    text = sentence("a", newdoc="d", date=1800, printer="P", text_en="A secret.", orig_text="A secret.", note="Secret.")
    assert {"@date", "@printer", "@note"} == {name for name in counted(text).texts.columns if "@" in name}
    guarded = counted(text, sentences=False, strata=["printer"])
    assert {"@date", "@printer"} == {name for name in guarded.texts.columns if "@" in name}


@pytest.mark.parametrize("options", [{}, {"lemma_attribute": "form"}])
def test_skimming_keeps_the_targets_counts_and_sentences_exact(synthetic, counted, options):
    text = "".join(path.read_text() for path in sorted(synthetic.iterdir())[::4])
    text = text.replace("\tbell\t", unicodedata.normalize("NFD", "\tbéll\t")).replace("\tlass\tN", "\t|lass|x|\tN", 40)
    text = text.replace("\tneighbour\tN", "\t_\tN", 40)
    settings = {"targets": ["lass", "béll", "neighbour"], "periods": "century", "unit": "text", **options}
    full, skimmed = (counted(text, skim=skim, **settings) for skim in (False, True))
    assert skimmed.texts["skipped"].sum() > 0
    assert skimmed.texts.select("name", "tokens", "@date").equals(full.texts.select("name", "tokens", "@date"))
    is_target = pl.col("lemma").is_in(settings["targets"])  # A whole run also counts the other words by name.
    assert skimmed.to_frame().filter(is_target).equals(full.to_frame().filter(is_target))
    results = [score(counts, **settings) for counts in (full, skimmed)]
    assert results[0]["scores"].select("lemma", "score", "p").equals(results[1]["scores"].select("lemma", "score", "p"))
    totals = [each["word_classes"].filter(pos="PUNCT")["count"].sum() for each in results]
    assert totals[1] == pytest.approx(totals[0], rel=0.01)
    for row in results[1]["examples"].iter_rows(named=True):
        quoted = f"{row['left']} {row['word']} {row['right']}".strip()
        assert (
            f"# sent_id = {row['sentence_id']}\n# text = {quoted}\n" in text.replace("be\u0301ll", "bell")
            or "e\u0301" in quoted
        )


def test_skimming_keeps_the_comments_about_texts(counted):
    text = "".join(sentence("a", newdoc=n, translator=f"T{n}") + sentence("b", sent_index=n) for n in range(4))
    full, skimmed = (counted(text, targets=["c"], strata=["sent_index"], skim=skim).texts for skim in (False, True))
    columns = ["name", "tokens", "@translator", "@sent_index"]
    assert skimmed.select(columns).equals(full.select(columns)) and len(full) == 8


@pytest.mark.parametrize(
    "named",
    [{"unit": "speaker"}, {"strata": ["speaker"]}, {"where": {"speaker": "A"}}, {"period_attribute": "speaker"}],
)
@pytest.mark.slow
def test_a_comment_that_changes_within_a_text_must_be_named_when_counting(counted, named):
    text = "".join(
        sentence("a", newdoc=year, date=year, house="upper", speaker="A") + sentence("a", house="upper", speaker="B")
        for year in (1800, 1801, 1900, 1901)
    )
    with pytest.raises(GramprofError, match=r"'speaker' changes within a text of a\.conllu"):
        score(counted(text), **named)
    assert score(counted(text, **named), **named)["periods"]["texts"].sum() == (4 if "where" in named else 8)
    assert score(counted(text), strata=["house"])["periods"]["texts"].sum() == 4


def test_exported_counts_do_not_give_away_the_order_of_words(counted):
    words = [f"word{number}" for number in range(30)]
    exports = []
    for order in (words, words[::-1]):
        (part,) = counted(sentence(*((word, word, "X", "_", "_", "_") for word in order))).parts
        exports.append({table: path.read_bytes() for table, path in part.files.items()})
    assert exports[0] == exports[1]


def test_skimming_names_the_true_line_of_an_error(counted):
    with pytest.raises(GramprofError, match=r"a\.conllu:209: word number 3"):
        counted(CLEAN * 20 + CLEAN.replace("2\tdog", "3\tdog"), targets=["a"], skim=True)
