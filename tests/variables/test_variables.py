import shutil
from collections import Counter
from urllib.parse import unquote

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import sparv_gramprof as gramprof
from sparv_gramprof.cli import main
from sparv_gramprof.errors import ConfigError
from sparv_gramprof.variables import concordance
from tests.corpus import Corpus, sentence
from tests.variables.planted import MIDPOINTS, NEGATION, RATE, SETTINGS, write_planted

WHOLE = pl.col("group").is_null()


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    return write_planted(folder), gramprof.count(folder)


def asked(planted, variable, **settings):
    return gramprof.score(planted[1], variables={"v": variable}, **SETTINGS | settings)


def totals(changes):
    return dict(changes["variables"].filter(WHOLE).select("variant", "count").rows())


def written(planted, *forms, verbs=("se", "gå")):
    return sum(number for (_, _, form, verb), number in planted[0].items() if form in forms and verb in verbs)


def test_sparv_gives_the_planted_curves_and_an_edit_reads_no_source(corpus, capsys):
    truth = write_planted(corpus.source)
    corpus.configure(**SETTINGS)
    corpus.sparv()
    assert not list(corpus.export.glob("variable*"))
    corpus.configure(**SETTINGS, variables={"the negation": NEGATION | {"by": "genre"}})
    output = corpus.sparv()
    assert "Read 0 of 40" in output and "The share of “new” rose" in output
    rows = {row["group"]: row for row in corpus.table("variables").filter(variant="new").to_dicts()}
    assert list(rows[None])[:12] == (
        "variable variant group count total p midpoint midpoint_low midpoint_high rate rate_low rate_high".split()  # noqa: SIM905
    )
    for genre, midpoint in MIDPOINTS.items():
        assert rows[genre]["midpoint_low"] < midpoint < rows[genre]["midpoint_high"]
        assert rows[genre]["rate_low"] < RATE < rows[genre]["rate_high"]
        assert rows[genre]["p"] < 0.01 and rows[genre]["fit"] == "fits"
    assert rows["letter"]["lead_low"] < 30 < rows["letter"]["lead_high"]
    assert rows["letter"]["lead_p"] < 0.001 and rows["letter"]["rate_p"] > 0.05
    lines = corpus.table("variable_matches").select("group", "year", pl.col("match").str.to_lowercase(), "left")
    assert Counter((*row[:3], row[3][:-1]) for row in lines.rows()) == truth
    for name in ("variable_periods", "variable_texts"):
        assert corpus.table(name).filter(WHOLE, variant="new")["count"].sum() == rows[None]["count"]
    assert main(["show", "The Negation", str(corpus.folder)]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert "“letter” leads “law” by" in shown and "[inte]" in shown and '[word = "icke|ej" %c]' in shown


def test_a_collection_gives_what_one_corpus_does(planted, tmp_path, sparv_env):
    variables = {"v": NEGATION | {"by": "genre"}}
    letters, collection = Corpus(tmp_path / "letters", sparv_env), Corpus(tmp_path / "all", sparv_env)
    write_planted(letters.source, ["letter"])
    letters.configure()
    letters.sparv("run", "sparv_gramprof:counts")
    # One member has its tokens at hand. The other is a bare folder of counts, which were made with the variable.
    write_planted(tmp_path / "laws", ["law"])
    gramprof.count(tmp_path / "laws", variables={"named otherwise": NEGATION}).save(tmp_path / "counts")
    collection.configure(**SETTINGS, include=["../letters", "../counts"], variables=variables)
    assert "not to their matches" in collection.sparv()
    together = gramprof.load(collection.folder)
    assert_frame_equal(together["variables"], asked(planted, variables["v"])["variables"])
    assert together["variable_matches"].is_empty()
    shutil.rmtree(letters.folder / "sparv-workdir")
    with pytest.raises(ConfigError, match=r"(?s)v was not counted in .*letters.*same variable"):
        gramprof.score(gramprof.Counts.load(tmp_path / "counts"), include=[letters.folder], variables=variables)


@pytest.mark.parametrize(
    ("context", "variants"),
    [
        ('[pos="VERB"] []', {"a": ["inte", "ej"], "b": '[lemma="ej"]'}),
        (
            "pattern { V -[advmod]-> N }",
            {"a": "pattern { N [lemma=inte|ej] }", "b": ["with { N [form=ej] }", "without { V < N }"]},
        ),
    ],
)
def test_matches_that_fit_no_variant_or_several_are_counted_and_shown(planted, context, variants):
    changes = asked(planted, {"context": context, "variants": variants})
    inte, icke, ej = (written(planted, form) for form in ("inte", "icke", "ej"))
    assert totals(changes) == {"a": inte, "b": 0, "(none)": icke, "(several)": ej}
    assert changes["variables"]["total"][0] == inte
    assert f"{ej} cases that fit several variants" in str(gramprof.story(changes, "v"))
    assert set(changes["variable_examples"]["variant"]) == {"a", "(none)", "(several)"}
    assert any("'b'" in note for note in changes.notes)


def test_without_a_context_variants_that_match_the_same_place_are_neither(planted):
    changes = asked(planted, {"variants": {"a": ["inte", "ej"], "b": 'pattern { X [lemma="ej"|icke] }'}})
    inte, icke, ej = (written(planted, form) for form in ("inte", "icke", "ej"))
    assert totals(changes) == {"a": inte, "b": icke, "(several)": ej}


def test_one_variant_is_a_frequency_or_a_share_of_its_context(planted):
    changes = asked(planted, {"variants": ["ser inte"], "by": "genre"})
    whole, *genres = changes["variables"].to_dicts()
    assert (whole["count"], whole["total"]) == (written(planted, "inte", verbs=["se"]), 40 * 40 * 3)
    assert whole["p"] < 0.01 and whole["rate_low"] > 0 and whole["midpoint"] is None
    assert [row["total"] for row in genres] == [20 * 40 * 3] * 2
    assert "per million" in gramprof.story(changes, "v").headline
    in_context = asked(planted, {"context": '[pos="PART"]', "variants": ["inte"]})["variables"].row(0, named=True)
    assert in_context["total"] == 40 * 40 and 1860 < in_context["midpoint"] < 1880


@pytest.mark.parametrize(
    "variable",
    [
        {"context": "pattern { V -> N; N [upos=PART] }", "variants": ["with { N [form=inte] }"], "by": "V.lemma"},
        {"variants": {"a": 'v:[] "inte"'}, "by": "v.lemma"},
        {"variants": {"a": '[] "inte"'}, "by": "lemma"},
    ],
)
def test_groups_by_a_property_of_the_match(planted, variable):
    groups = asked(planted, variable)["variables"].drop_nulls("group")
    assert dict(groups.select("group", "count").rows()) == {
        v: written(planted, "inte", verbs=[v]) for v in ("se", "gå")
    }
    assert groups["rate_p"].min() > 0.05 and groups["lead_p"].has_nulls() == ("context" not in variable)


def test_small_groups_are_pooled(planted):
    rows = asked(planted, {"variants": {"any": '[pos="NOUN"]'}, "by": "word"})["variables"].drop_nulls("group")
    assert len(rows) == 20 and rows["group"][-1] == "(other)" and rows["count"].sum() == 40 * 40


def test_a_top_level_by_gives_words_and_variables_a_curve_for_each_group(planted):
    changes = asked(planted, NEGATION, by="genre")
    curves = changes["word_curves"].filter(lemma="se", group="letter").row(0, named=True)
    assert curves["category"] == "Number" and curves["lead_low"] < 30 < curves["lead_high"]
    assert curves["total"] == sum(n for (genre, *_, verb), n in planted[0].items() if (genre, verb) == ("letter", "se"))
    assert set(changes["variables"]["group"]) == {None, "letter", "law"}


@pytest.mark.slow
def test_the_test_respects_strata_and_other_axes_have_no_curve(planted):
    def row(**settings):
        return asked(planted, NEGATION, period_attribute="genre", periods=None, **settings)["variables"].row(
            0, named=True
        )

    assert row(strata="date")["p"] < 0.01 < row()["p"]
    assert row(strata="genre")["p"] == 1
    assert row()["fit"] == "undated" and row()["rate"] is None


def test_only_the_compared_texts_count_and_the_link_searches_those(planted):
    korp = {"url": "https://korp.example/", "corpora": ["c"], "attributes": {"feats": "ufeats"}}
    variable = {"context": "pattern { V [upos=VERB] }", "variants": {"a": "with { V [Number=Sing] }"}}
    variable["variants"]["b"] = "with { V -> X; X [lemma=ej] }"
    changes = asked(planted, variable, where={"genre": "law"}, korp=korp)
    assert changes["variable_matches"]["genre"].value_counts().rows() == [("law", 20 * 40)]
    ((variant, cqp, url),) = changes["variable_queries"].drop("variable").rows()
    assert variant == "a" and unquote(url).endswith(cqp)
    assert cqp.startswith('[pos = "VERB" & ufeats contains "Number=Sing" & ') and '_.text_genre = "law"' in cqp


def test_without_sentences_nothing_is_quoted_and_too_many_are_sampled(planted, monkeypatch):
    assert not {"variable_matches", "variable_examples"} & set(asked(planted, NEGATION, sentences=False).tables)
    monkeypatch.setattr(concordance, "MAX_LINES", 200)
    changes = asked(planted, NEGATION)
    assert 150 < len(changes["variable_matches"]) < 250 and sum(totals(changes).values()) == 40 * 40


def test_two_texts_are_tested_by_blocks_and_have_no_curve(tmp_path):
    for year, word in ((1800, "icke"), (1900, "inte")):
        lines = (sentence(word, f"w{year}{number}") for number in range(64))
        (tmp_path / f"{year}.conllu").write_text(f"# date = {year}\n{''.join(lines)}")
    variables = {"share": NEGATION, "frequency": {"variants": "inte"}, "absent": {"variants": ["aldrig", "nej"]}}
    changes = gramprof.score(gramprof.count(tmp_path), variables=variables)
    rows = changes["variables"].filter(pl.col("variable") != "absent")
    assert rows["p"].max() < 0.01 and set(rows["fit"]) == {"too_few"} and rows["total"].to_list() == [128, 128, 256]
    assert "does not occur" in gramprof.story(changes, "absent").headline


@pytest.mark.parametrize(
    ("variable", "message"),
    [
        ("inte", "must be a mapping"),
        ({"variant": ["inte"]}, "Did you mean 'variants'"),
        ({"variants": {}}, "missing or empty"),
        ({"variants": {"older": "icke", "ej": None}}, r"\[icke, ej\]"),
        ({"variants": {"older": "icke, ej"}}, "several alternatives"),
        ({"variants": {"older": "icke|ej"}}, "several alternatives"),
        ({"variants": {"a": True}}, "in quotes"),
        ({"variants": {"a": '"vi" []+'}}, r"variables\.v\.variants\.a: at character 8"),
        ({"variants": {"a": '[lema="x"]'}}, r"variants\.a: the tokens have no attribute 'lema'"),
        ({"context": "pattern { V [] }", "variants": ["inte"]}, "language of the context"),
        ({"variants": ["inte"], "by": "V.lemma"}, "no.* token named V"),
        ({"variants": ["inte"], "by": "genr"}, r"variables\.v\.by"),
    ],
)
def test_a_faulty_variable_is_refused_with_its_key(planted, variable, message):
    with pytest.raises(ConfigError, match=f"(?s){message}"):
        asked(planted, variable)
