"""The lines behind a count are as many as the count, and say what the sources say."""

import io
import shutil

import conllu
import numpy as np
import polars as pl
import pytest

import sparv_gramprof as gramprof
from sparv_gramprof import GramprofError
from sparv_gramprof.api.lines import concordance_of
from sparv_gramprof.cli import main
from sparv_gramprof.concordances.request import Request, Words
from sparv_gramprof.synthetic import write_corpus
from tests.corpus import sentence
from tests.variables import planted

QUICK = {"labels": "top", "periods": "40 years"}
FAMILIES = ["morphology", "syntax", "dependent", "construction", "function", "filler", "form", "crossed"]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    write_corpus(folder := tmp_path_factory.mktemp("source"), texts=12, length=60, files=3)
    return folder


@pytest.fixture(scope="module")
def changes(source):
    return gramprof.score(gramprof.count(source), **QUICK)


def assert_lines_equal_profiles(changes, words, per_category=2):
    """Compare some values of each category, in every period."""
    concordance, periods = concordance_of(changes), 0
    for word in words:
        profile = changes["profiles"].filter(pl.col("lemma") == word[0], pl.col("pos").eq_missing(word[1]))
        values = profile.select("category", "value").unique(maintain_order=True)
        values = values.filter(
            (pl.int_range(pl.len()).over("category") < per_category) | (pl.col("value") == "(other)")
        )
        for category, value in values.rows():
            hits = concordance.hits(Request(Words((word,), value=f"{category}={value}")))
            found = concordance.about_texts["period"].gather(hits["text"]).value_counts()
            expected = profile.filter(category=category, value=value).select("period", "count")
            assert dict(found.rows()) == dict(expected.rows()), (word, category, value)
            periods += len(expected)
    assert periods > len(words)


def commonest(changes, number):
    return (
        changes["scores"].filter(pl.col("word_class").is_in(["NOUN", "VERB"])).top_k(number, by="tokens")[:, :2].rows()
    )


def test_lines_are_the_sentences_of_the_sources(source, changes):
    lemma, pos = changes["scores"].filter(pos="NOUN").top_k(1, by="tokens").row(0)[:2]
    expected = [
        (" ".join(word["form"] for word in words[:i]), token["form"], " ".join(word["form"] for word in words[i + 1 :]))
        for path in sorted(source.iterdir())
        for words in conllu.parse(path.read_text())
        for i, token in enumerate(words)
        if (token["lemma"], token["upos"], (token["feats"] or {}).get("Number")) == (lemma, pos, "Plur")
    ]
    lines = gramprof.lines(changes, lemma, value="number = plur")
    assert len(expected) > 5
    assert sorted(lines.select("left", "match", "right").rows()) == sorted(expected)
    assert lines["year"].is_sorted()
    assert set(lines["value"]) == {"Plur"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {"families": FAMILIES, "max_values": 3},
        {"families": FAMILIES, "fillers": "all", "relations": "groups", "morphology": "bundles", "pool_pos": True},
        {"families": ["morphology", "filler"], "max_values": 2, "rare_values": "drop", "morphology": "features"},
    ],
)
def test_lines_equal_the_profiles_in_every_family(source, settings):
    changes = gramprof.score(gramprof.count(source, **settings), **settings, **QUICK)
    words = commonest(changes, 1)
    assert_lines_equal_profiles(changes, words, 1)
    for (category,), rows in changes["profiles"].filter(lemma=words[0][0]).head(12).group_by("category"):
        total = changes["profiles"].filter(lemma=words[0][0], category=category)["count"].sum()
        assert len(gramprof.lines(changes, rows["lemma"][0], value=category)) == total


def test_lines_equal_the_tables_with_merged_spellings_in_a_real_corpus(data):
    settings = {"families": ["morphology", "syntax", "construction", "form"]}
    counts = gramprof.count(data / "icepahc", **settings)
    changes = gramprof.score(counts, path_pattern=r"(?P<date>\d{4})", periods="century", labels="top", **settings)
    respelled = changes["respelled"].group_by("lemma", "pos").agg(pl.col("tokens", "mended").sum())
    words = respelled.top_k(3, by=["mended", "tokens"])[:, :2].rows()
    assert_lines_equal_profiles(changes, words)
    old, new = changes["spellings"].join(changes["scores"], left_on="new", right_on="lemma", how="semi").row(0)[:2]
    assert len(gramprof.lines(changes, old)) == changes["scores"].filter(lemma=new)["tokens"].sum()


def test_aliases_targets_copies_and_undated_texts(tmp_path):
    random = np.random.default_rng(0)

    def text(name, year, *words):
        filler = [sentence(*(f"w{number}" for number in random.integers(10**6, size=20))) for _ in range(20)]
        return sentence(*words, newdoc=name, **({"date": year} if year else {})) + "".join(filler)

    first = text("a", 1800, "Hufvud|hufvud|NOUN", "huvud|huvud|VERB")
    texts = [first, first.replace("= a", "= copy"), text("b", 1900, "huvud", "rare"), text("undated", None, "huvud")]
    (tmp_path / "texts.conllu").write_text("".join(texts))
    (aliases := tmp_path / "aliases.txt").write_text("hufvud\thuvud\n")
    settings = {"aliases": str(aliases), "targets": ["huvud", "huvud_nn"], "periods": "century", "labels": "top"}
    changes = gramprof.score(gramprof.count(tmp_path / "texts.conllu", **settings), **settings)
    assert dict(changes["scores"].select("target", "tokens").rows()) == {"huvud": 3, "huvud_nn": 2}
    assert gramprof.lines(changes, "huvud")["text"].to_list() == ["a", "a", "b"]
    assert gramprof.lines(changes, "huvud_nn")["match"].to_list() == ["Hufvud", "huvud"]
    assert gramprof.lines(changes, "hufvud", "noun", period="1850")["match"].to_list() == ["Hufvud"]
    assert gramprof.lines(changes, "rare")["left"].to_list() == ["huvud"]


def test_word_classes_equal_their_table(changes):
    rows = changes["word_classes"].filter(pos="NOUN", category="Number", value="Sing")
    assert concordance_of(changes).total(Request(Words(None, "NOUN", "Number=Sing"))) == rows["count"].sum() > 0


@pytest.mark.slow
def test_variables_and_queries(tmp_path):
    written = planted.write_planted(tmp_path)
    variables = {"negation": planted.NEGATION | {"by": "genre"}}
    changes = gramprof.score(gramprof.count(tmp_path), variables=variables, **QUICK)
    rows = changes["variable_periods"].gather_every(5)
    for variant, group, period, count in rows.select("variant", "group", "period", "count").rows():
        assert len(gramprof.lines(changes, "negation", variant=variant, group=group, period=period)) == count
    expected = sum(number for (_, _, form, verb), number in written.items() if (form, verb) == ("ej", "se"))
    for query in ("ser ej", '[lemma="se"] "ej"', 'pattern { V [lemma="se"]; N [form="ej"]; V -> N }'):
        lines = gramprof.lines(changes, query=query)
        assert (len(lines), set(lines["match"]), set(lines["genre"])) == (expected, {"ser ej"}, {"law", "letter"})


def test_a_sample_follows_its_seed_and_not_the_sorting(changes):
    [(lemma, _)] = commonest(changes, 1)
    sample = gramprof.lines(changes, lemma, sample=8)
    assert sample.equals(gramprof.lines(changes, lemma, sample=8))
    assert not sample.equals(gramprof.lines(changes, lemma, sample=8, seed=7))
    for side, order in (("left", -1), ("right", 1), ("match", 1), ("text", 1)):
        lines = gramprof.lines(changes, lemma, sample=8, sort=side)
        keys = [words.lower().split()[::order][:3] for words in lines[side]]
        assert keys == sorted(keys)
        assert set(lines.rows()) == set(sample.rows())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"word": "nonesuch"}, "no word 'nonesuch'"),
        ({"word": "lasses"}, "a form of 'lass'"),
        ({"value": "Numbr=Sing"}, "Did you mean 'Number'"),
        ({"value": "Number=Singular"}, "Did you mean 'Sing'"),
        ({"period": "1500"}, "no period '1500'.\nChoose from: 1800"),
        ({"sort": "colour"}, "no column 'colour'"),
        ({"sample": 0}, "1 or more"),
        ({"query": "a"}, "A query takes no word"),
        ({"word": None, "query": '[lemma="a"'}, "In the query"),
    ],
)
def test_mistakes_are_explained(changes, arguments, message):
    with pytest.raises(GramprofError, match=message):
        gramprof.lines(changes, **{"word": commonest(changes, 1)[0][0]} | arguments)


def test_no_lines_without_leave_or_without_tokens(source, tmp_path):
    counts = gramprof.count(source)
    with pytest.raises(GramprofError, match="may not be quoted"):
        gramprof.lines(gramprof.score(counts, sentences=False, **QUICK), query="the")
    counts.save(tmp_path)
    with pytest.raises(GramprofError, match="counts alone"):
        gramprof.lines(gramprof.score(gramprof.Counts.load(tmp_path), **QUICK), query="the")


def test_a_collection_has_only_its_own_lines_and_says_so(tmp_path):
    for name, year in (("own", 1900), ("other", 1800)):
        (tmp_path / f"{name}.conllu").write_text(sentence("word", name, newdoc=name, date=year))
    gramprof.count(tmp_path / "other.conllu").save(tmp_path / "counts")
    changes = gramprof.score(gramprof.count(tmp_path / "own.conllu"), include=[str(tmp_path / "counts")], **QUICK)
    assert gramprof.lines(changes, "word").select("text", "year", "right").rows() == [("own", 1900, "own")]
    assert gramprof.lines(changes, "word", period="1800").is_empty()
    assert "1 text of included" in concordance_of(changes).limits(Request(Words((("word", "NOUN"),))))[0]


def test_the_command_after_a_real_run(corpus, source, capsys, tmp_path):
    def lines(*arguments, folder=corpus.folder):
        status = main(["lines", *arguments, str(folder)])
        return status, *capsys.readouterr()

    shutil.copytree(source, corpus.source)
    corpus.configure(**QUICK)
    assert "has no scores.tsv" in lines("a")[2]
    corpus.sparv("run", "sparv_gramprof:scores")
    row = corpus.table("profiles").filter(category="Number").top_k(1, by="count").row(0, named=True)
    choice = ["--pos", row["pos"], "--period", row["period"], "--value", f"Number={row['value']}", row["lemma"]]
    status, out, err = lines(*choice)
    assert (status, len(out.splitlines())) == (0, row["count"])
    assert err.endswith(f"{row['count']} lines.\n") and "out of date" not in err
    table = pl.read_csv(io.StringIO(lines("--tsv", *choice)[1]), separator="\t")
    assert len(table) == row["count"]
    assert len(gramprof.lines(gramprof.load(corpus.folder), row["lemma"])) > row["count"]
    assert "sample of 2 of" in lines("--sample", "2", "--query", row["lemma"])[2]

    moved = corpus.folder.rename(tmp_path / "moved")
    assert lines(*choice, folder=moved)[1] == out
    moved.rename(corpus.folder)
    corpus.write("source/new.conllu", sentence("new", date=1850))
    assert "out of date: source changed" in lines(*choice)[2]
    corpus.configure(sentences=False, **QUICK)
    status, out, err = lines(*choice)
    assert (status, out) == (1, "") and "may not be quoted" in err

    corpus.configure(**QUICK)
    next(corpus.folder.glob("sparv-workdir/*.cache/tokens-*")).rename(tmp_path / "gone")
    assert "is damaged, or is not from the same run" in lines(*choice)[2]
    shutil.rmtree(corpus.folder / "sparv-workdir")
    assert "have no token store" in lines(*choice)[2]
