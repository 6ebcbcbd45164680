"""Dates, periods, and the texts that are left out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sparv_gramprof import GramprofError, count, score
from sparv_gramprof.design.dates import MONTH, YEAR, parse_date
from tests.corpus import sentence


def calendar(day):
    return day // YEAR, day % YEAR // MONTH + 1, day % MONTH + 1


@pytest.mark.parametrize(
    ("spellings", "first", "last"),
    [
        ("1893;1893.0;ca. 1893;[1893?];18930000", (1893, 1, 1), (1893, 12, 31)),
        ("18930412;1893-04-12;1893/4/12;1893-04-12T10:00:00Z;18930412101500", (1893, 4, 12), (1893, 4, 12)),
        ("1893-04;189304", (1893, 4, 1), (1893, 4, 31)),
        ("1250-1320;1250–1320;1250 - 1320;1250..1320;1250/1320;1250 to 1320", (1250, 1, 1), (1320, 12, 31)),
        ("1890s;189x;1890-99;1890-talet", (1890, 1, 1), (1899, 12, 31)),
        ("1978/79;197879", (1978, 1, 1), (1979, 12, 31)),
        ("850;0850;AD 850", (850, 1, 1), (850, 12, 31)),
        ("8500101;0850-01-01", (850, 1, 1), (850, 1, 1)),
        ("-63;63 BCE;63 B.C.", (-63, 1, 1), (-63, 12, 31)),
        ("-200--1;200-1 BC", (-200, 1, 1), (-1, 12, 31)),
        ("12 April 1893;April 12, 1893;12.4.1893;12. 04. 1893;12th Apr. 1893", (1893, 4, 12), (1893, 4, 12)),
        ("c. 63 BC;BC 63;63 f.Kr.;63 v. Chr.;-0063;−63;63 av. J.-C.", (-63, 1, 1), (-63, 12, 31)),
        ("+14;AD 14;14 A.D.;14 CE;14 e.Kr.", (14, 1, 1), (14, 12, 31)),
        ("27 BC-14 AD;27 BC – AD 14;-27..14;27 BCE to 14 CE", (-27, 1, 1), (14, 12, 31)),
        (
            "12th century;12th c.;XII c.;saec. XII;s. xii;C12;12. Jh.;XIIe siècle;12th cent. AD",
            (1100, 1, 1),
            (1199, 12, 31),
        ),
        ("1st century BC;cent. 1 B.C.;I c. BCE", (-100, 1, 1), (-1, 12, 31)),
        ("12th-13th century;12th/13th c.;s. XII-XIII;12th c. - 13th c.", (1100, 1, 1), (1299, 12, 31)),
        ("2nd-1st century BC", (-200, 1, 1), (-1, 12, 31)),
        ("first half of the 12th century;1st half 12th c.", (1100, 1, 1), (1149, 12, 31)),
        ("last quarter of the 12th century", (1175, 1, 1), (1199, 12, 31)),
        ("late 12th century;end of the 12th c.", (1166, 9, 1), (1199, 12, 31)),
        ("c. 1250-c. 1320;between 1250 and 1320;1250 x 1320;(1250-1320?)", (1250, 1, 1), (1320, 12, 31)),
        ("after 1400;post 1400;>1400;not before 1401;before 1402;ante 1402", (1401, 1, 1), (1401, 12, 31)),
        ("1893-01-01..1893-06-30", (1893, 1, 1), (1893, 6, 30)),
    ],
)
def test_dates_as_people_write_them(spellings, first, last):
    for spelling in spellings.split(";"):
        assert tuple(map(calendar, parse_date(spelling))) == (first, last), spelling


@pytest.mark.parametrize("text", ["03/04/1893", "3.4.93", "04-1893", "04/1893", "1900-1800", "1893-13-01", "12345"])
def test_ambiguous_dates_are_not_guessed(text):
    assert parse_date(text) is None


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text("0123456789-/.sxBC T?", max_size=14) | st.text(max_size=8))
def test_any_text_is_a_span_or_no_date(text):
    span = parse_date(text)
    assert span is None or span.start <= span.end


@pytest.fixture
def scored(tmp_path):
    def scored(dates, **options):
        texts = (sentence("w", newdoc=f"t{n}", **({"date": date} if date else {})) for n, date in enumerate(dates))
        (tmp_path / "a.conllu").write_text("".join(texts))
        return score(count(tmp_path), **options)

    return scored


@pytest.mark.parametrize(
    ("dates", "options", "expected"),
    [
        (["1799", "1800", "1925"], {"periods": "century"}, {"1700-1799": 1, "1800-1899": 1, "1900-1999": 1}),
        (["1890s", "19150101"], {"periods": "decade"}, {"1890-1899": 1, "1900-1909": 0, "1910-1919": 1}),
        (["1824", "1825"], {"periods": "25 years"}, {"1800-1824": 1, "1825-1849": 1}),
        (["1893", "1894"], {"periods": "year"}, {"1893": 1, "1894": 1}),
        (["1893-12-31", "1894-01", "1894"], {"periods": "month"}, {"1893-12": 1, "1894-01": 1}),
        (
            ["-63", "850", "1100", "2000"],
            {"periods": ["900-1200", "-200--1", 850]},
            {"-200--1": 1, "850": 1, "900-1200": 1},
        ),
        (["1250-1320", "1290-1350"], {"periods": {"old": "1200-1299", "new": [1300, 1399]}}, {"old": 1, "new": 1}),
        (["03/04/1893", "04/05/1893"], {"periods": "month", "date_format": "%d/%m/%Y"}, {"1893-04": 1, "1893-05": 1}),
        ([str(year) for year in range(1800, 1840)], {}, {f"18{n}0-18{n}9": 10 for n in range(4)}),
        (list(map(str, range(1803, 1828))), {}, {"1803-1809": 7, "1810-1819": 10, "1820-1827": 8}),
        (["2019", "2019", "2020", "2020-03-01"], {}, {"2019": 2, "2020": 2}),
        (["1955"] * 50 + ["1992"] * 50, {}, {"1955": 50, "1992": 50}),
        (["1200", *map(str, range(1800, 1840))], {}, {"1200-1209": 1} | {f"18{n}0-18{n}9": 10 for n in range(4)}),
        ([str(year) for year in range(1800, 1920, 10)], {}, {"1800-1859": 6, "1860-1910": 6}),
        (["900", "1900"], {"periods": ["1-1000", "1001-2000"]}, {"1-1000": 1, "1001-2000": 1}),
        (["2003", "2015", "2021"], {"periods": ["2000-09", "2010-19"]}, {"2000-09": 1, "2010-19": 1}),
        (["1903", "1907"], {"periods": {"a": "1900-04", "b": "1905-09"}}, {"a": 1, "b": 1}),
        (["2000-09-03", "2000-10-01"], {"periods": ["2000-09", "2000-10"]}, {"2000-09": 1, "2000-10": 1}),
        (["2001-09-03", "2019-01-01"], {"periods": ["2001-09", "2019-01"]}, {"2001-09": 1, "2019-01": 1}),
        (["03/04/1893", "25/05/1893"], {"periods": "month"}, {"1893-04": 1, "1893-05": 1}),
        (["04/03/1893", "5/25/1893"], {"periods": "month"}, {"1893-04": 1, "1893-05": 1}),
        (["c10", "c2"], {"period_attribute": "date"}, {"c2": 1, "c10": 1}),
        (["A1", "B1", "C2"], {"period_attribute": "date", "periods": ["C2", "A1"]}, {"C2": 1, "A1": 1}),
        (["A1", "A2", "C2"], {"period_attribute": "date", "periods": {"A": ["A1", "A2"], "C": "C2"}}, {"A": 2, "C": 1}),
    ],
)
def test_every_form_of_periods(scored, dates, options, expected):
    assert scored(dates, **options)["periods"].select("period", "texts").rows() == list(expected.items())


@pytest.mark.parametrize(
    ("dates", "options", "message"),
    [
        (["03/04/1893", "1900"], {}, "(?s)'03/04/1893' of the text 't0'.*date_format"),
        ([None, None], {}, "(?s)No text has a date.*path_pattern"),
        (["None", "None"], {}, "(?s)No text has a date.*path_pattern"),
        (["1893", "1894"], {"periods": "century"}, "only one period, 1800-1899"),
        (["1893", "1894"], {"periods": ["1800-1900", "1900-2000"]}, "overlap"),
        (["1893", "1894"], {"periods": "decennium"}, "neither a step nor a range"),
        (["2001", "2006"], {"periods": ["2001-03", "2006-09"]}, "'2001-03' may be a month or a range of years"),
        (["3026", "3825"], {}, "'3026' of the text 't0' is ambiguous or unreadable"),
        (["-900", "1894"], {"periods": "year"}, "the limit is 2,000"),
        (["1893", "1894"], {"path_pattern": "(?P<date"}, "not a regular expression"),
        (["1893", "1894"], {"date": "dtae"}, "Did you mean 'date'"),
        (["1893", "1894"], {"where": {"date": 1700}}, "where leaves no text"),
    ],
)
def test_errors_name_the_cause(scored, dates, options, message):
    with pytest.raises(GramprofError, match=message):
        scored(dates, **options)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.recursive(
        st.none() | st.integers(-3000, 3000) | st.text("0189-, yearsdc", max_size=10),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab", max_size=2), inner, max_size=3),
        max_leaves=5,
    )
)
def test_any_periods_give_a_result_or_a_clear_error(synthetic_counts, periods):
    try:
        changes = score(synthetic_counts, periods=periods, method="paper", targets=["lass"])
    except GramprofError as error:
        assert "periods" in str(error)
    else:
        assert (changes["periods"]["texts"] > 0).sum() >= 2


def test_left_out_texts_are_counted_and_named(scored, tmp_path):
    (tmp_path / "empty.conllu").touch()
    changes = scored(["1800", "1900", "None", None])
    assert changes["left_out"].rows() == [
        ("a.conllu", "t2", 1, "no date"),
        ("a.conllu", "t3", 1, "no date"),
        ("empty.conllu", None, 0, "no tokens"),
    ]
    assert "Left out (no date): 2 texts with 2 tokens: t2, t3." in changes.notes[0]
    assert changes.run["left_out"]["tokens"] == 2


def test_a_few_unreadable_dates_leave_their_texts_out(scored):
    changes = scored(["1800", "1801", "XIX c.", "1900", "1901", "03/04/1893"], periods="century")
    assert changes["left_out"].select("text", "reason").rows() == [("t5", "date unreadable")]
    assert changes["periods"]["texts"].to_list() == [3, 2] and "(date unreadable): 1 text" in changes.notes[0]


def test_even_one_text_outside_the_periods_is_named(scored):
    notes = scored(["1800", "1801", "1900", "1901", "2000"], periods=["1800-1899", "1900-1999"]).notes
    assert "Left out (outside the periods): 1 text with 1 tokens: t4." in notes[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"exclude_categories": ["definite"]}, "no 'definite'.\nDid you mean [Definite]?"),
        ({"exclude_pos": "PUNCT, det"}, "Did you mean [PUNCT, DET]?"),
        ({"exclude_pos": ["PUNKT"]}, "no 'PUNKT'. Did you mean 'PUNCT'?"),
        ({"where": {"date": [1800, 1918, 1700]}, "periods": "century"}, "where.date: the corpus has no '1700'."),
        ({"exclude": ["Lass", "stab"]}, "Excluded words that are not in the corpus (1): Lass"),
        ({"path_pattern": "(?P<genre>nothing)"}, "path_pattern matches no file"),
        ({"periods": [1800, 1860, 1900]}, "Left out (outside the periods): 57 texts"),
    ],
)
def test_a_setting_that_has_no_effect_is_pointed_out(synthetic_counts, options, message):
    try:
        said = score(synthetic_counts, method="paper", **options).notes
    except GramprofError as error:
        said = [str(error)]
    assert any(message in each for each in said), said


def test_frequency_is_zero_without_the_word_and_missing_without_text(tmp_path):
    (tmp_path / "a.conllu").write_text(sentence("a", "b", date=1800) + sentence("b", date=1802))
    frequencies = score(count(tmp_path), periods="year")["frequencies"].filter(lemma="a")
    assert frequencies.select("count", "per_million").rows() == [(1, 500_000), (None, None), (0, 0)]
