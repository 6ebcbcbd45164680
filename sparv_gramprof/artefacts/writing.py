"""Findings that the way of writing accounts for: names, signs, word division, stray spellings and misread letters."""

import numpy as np
import polars as pl
from rapidfuzz.distance import Levenshtein, Postfix, Prefix
from rapidfuzz.process import cdist

from sparv_gramprof.artefacts.cases import ACCOUNTS_FOR, VERDICTS, Cases, percent, verdicts
from sparv_gramprof.core.arrays import Floats, ratio

_CAPITALISED = 0.9
_FEWEST_TOKENS = 5
_SHORTEST_RESPELLED, _LONG, _AVOIDANCE = 5, 7, 0.35
_FUNCTION_WORD = 3e-4
"""The least frequency of a word that is written together with others for no other reason than habit."""
_LONGEST_EDIT, _WITNESSES, _SHORTEST_WITNESS = 2, 20, 4
_FORMS_AT_ONCE = 500


def names_and_signs(cases: Cases) -> pl.DataFrame:
    """Find the proper names, also where they are tagged as nouns, and the words that have no letter."""
    tokens = cases.attested.rows.with_columns(tokens=cases.attested.by_period.sum(axis=1))
    nouns = tokens.filter(pos="NOUN").select((pl.col("tokens") * pl.col("is_capitalised")).sum() / pl.sum("tokens"))
    capitals = cases.own_forms.group_by("case").agg(share=pl.sum("capitalised") / (pl.sum("own_0") + pl.sum("own_1")))
    words = cases.words.join(capitals, on="case")
    # German writes all nouns with a capital, as Danish did.
    is_noun = pl.col("word_class").is_in(["NOUN", "X"]) & bool(nouns.item() < 0.25)
    capitalised = words.filter(is_noun, pl.col("share") >= _CAPITALISED)
    return pl.concat(
        [
            verdicts(words.filter(word_class="PROPN"), "name: “{}” is tagged as a proper name", "lemma"),
            verdicts(capitalised, "name: {} of its tokens start with a capital", percent("share")),
            verdicts(words.filter(~pl.col("lemma").str.contains(r"\p{L}")), "typography: “{}” has no letters", "lemma"),
        ]
    )


def joined_words(cases: Cases) -> pl.DataFrame:
    """Find the new and lost words that are written as two on the other side.

    The rarer part must lose half of its tokens, and about as many as the whole word has. The other part must do so too,
    or be a function word. A long word that is made of two such common words is taken to be divided in any case.
    """
    words = cases.main_forms.with_columns(cut=pl.int_ranges(1, pl.col("form").str.len_chars())).explode("cut")
    words = words.drop_nulls("cut").with_columns(
        left=pl.col("form").str.head("cut"), right=pl.col("form").str.slice("cut")
    )
    left, right, whole = (_here_and_there(cases, words, name) for name in ("left", "right", "form"))
    (here, there), other = np.where(left[1] < right[1], [left, right], [right, left])
    is_letter = words.select(pl.min_horizontal(pl.col("left", "right").str.len_chars()) == 1).to_series().to_numpy()
    is_partner = np.where(
        is_letter, other[1] >= 10 * _FUNCTION_WORD, other[1] >= np.minimum(_FUNCTION_WORD, 2 * other[0])
    )
    is_partner &= np.where(
        left[1] < right[1], *(words[part].str.len_chars().to_numpy() > 1 for part in ("left", "right"))
    )
    is_divided = (there >= 2 * here) & (there - here >= ACCOUNTS_FOR * whole[0]) & (there - here <= 3 * whole[0])
    is_phrase = (
        (there >= np.maximum(_FUNCTION_WORD, whole[0])) & (words["form"].str.len_chars() >= 6).to_numpy() & ~is_letter
    )
    return verdicts(
        words.filter((is_divided & is_partner) | is_phrase),
        "word division: it is written “{} {}” where it is absent",
        "left",
        "right",
    )


def absorbed_words(cases: Cases) -> pl.DataFrame:
    """Find the words that lose half of their tokens to compounds, as *ting* does when *någon ting* is closed up."""
    words = cases.own_forms.sort("case", pl.col("own_0") + pl.col("own_1"), "form").unique("case", keep="last")
    rates = cases.rates(words["case"], words["all_0", "all_1"].to_numpy().T)
    words = words.with_columns(here=rates.argmax(axis=0), lost=np.abs(rates[0] - rates[1]))
    words = words.filter(rates.max(axis=0) >= 2 * rates.min(axis=0), pl.col("form").str.len_chars() > 1)
    particles = cases.attested.forms.filter(pl.col("tokens") >= _FUNCTION_WORD * cases.period_tokens.sum()).select(
        other="form"
    )
    pairs = words.join(particles, how="cross")
    orders = (("form", "other"), ("other", "form"))
    pairs = pl.concat(pairs.with_columns(left=left, right=right) for left, right in orders)
    pairs = pairs.with_columns(joined=pl.col("left") + pl.col("right"))
    pairs = pairs.join(cases.attested.forms, left_on="joined", right_on="form", how="semi")
    # An ending is no word, even if it is spelled like one: the compound must be a word of another lemma.
    pairs = pairs.join(cases.own_forms, left_on=["case", "joined"], right_on=["case", "form"], how="anti")
    joined, other = (_here_and_there(cases, pairs, name) for name in ("joined", "other"))
    gained = joined[1] - joined[0]
    pairs = pairs.with_columns(gained=gained).filter((joined[1] >= 5 * joined[0]) & (other[0] >= gained))
    found = pairs.sort("gained", "joined").group_by("case").agg(pl.last("left", "right", "lost"), pl.sum("gained"))
    found = found.filter(pl.col("gained") >= ACCOUNTS_FOR * pl.col("lost"))
    return verdicts(found, "word division: “{} {}” is written as one word on the other side", "left", "right")


def near_forms(cases: Cases) -> pl.DataFrame:
    """Return `main_forms`, each with every common `twin` that differs from it in one stretch of one or two letters.

    `written` is that stretch of the form, and `meant` that of the twin. `at` is where it starts.
    """
    words, common = cases.main_forms, cases.attested.forms.filter(pl.col("tokens") >= _FEWEST_TOKENS)
    forms, twins, pairs = words["form"].to_list(), common["form"].to_list(), []
    for start in range(0, len(forms), _FORMS_AT_ONCE):
        some = forms[start : start + _FORMS_AT_ONCE]
        distances = cdist(some, twins, scorer=Levenshtein.distance, score_cutoff=_LONGEST_EDIT, dtype=np.uint8)
        for row, column in zip(*np.nonzero((distances > 0) & (distances <= _LONGEST_EDIT)), strict=True):
            form, twin = some[row], twins[column]
            at = Prefix.similarity(form, twin)
            end = Postfix.similarity(form[at:], twin[at:])
            written, meant = form[at : len(form) - end], twin[at : len(twin) - end]
            if max(len(written), len(meant)) <= _LONGEST_EDIT:
                pairs.append((start + row, twin, written, meant, at))
    schema = {"row": pl.Int64, "twin": pl.String, "written": pl.String, "meant": pl.String, "at": pl.Int64}
    found = pl.DataFrame(pairs, schema, orient="row")
    found = found.hstack(words[found["row"].to_numpy()])
    found = found.join(cases.own_forms, left_on=["case", "twin"], right_on=["case", "form"], how="anti")
    (here, there), (rate, _) = (_here_and_there(cases, found, name) for name in ("twin", "form"))
    return found.with_columns(twin_here=here, twin_there=there, rate=rate).sort("case", -pl.col("twin_there"), "twin")


def stray_spellings(cases: Cases, near: pl.DataFrame) -> pl.DataFrame:
    """Find the new and lost words that take turns with another spelling, for which no rule was learned.

    The twin must differ in one letter inside the word, and make up for the word where that is absent. In a short word,
    the twin must also be much rarer beside it. A letter that is only doubled needs less evidence, and so
    does a word outside the open classes, where few words look alike by chance.
    """
    at, length, edit = pl.col("at"), pl.col("form").str.len_chars(), pl.col("written") + pl.col("meant")
    edited = pl.max_horizontal(pl.col("written", "meant").str.len_chars())
    is_inside = (at > 0) & (at + pl.col("written").str.len_chars() < length)
    is_doubling = pl.col("form").str.slice(at - 1, 1) == edit
    takes_over = pl.col("twin_there") - pl.col("twin_here") >= ACCOUNTS_FOR * pl.col("rate")
    avoids = pl.col("twin_here") <= _AVOIDANCE * pl.col("twin_there")
    classes = cases.attested.forms.select(twin="form", word_class="pos", is_same_class=True)
    near = near.join(cases.words.select("case", "word_class"), on="case", maintain_order="left")
    near = near.join(classes, on=["twin", "word_class"], how="left", maintain_order="left")
    is_closed = pl.col("is_same_class") & ~pl.col("word_class").is_in(["NOUN", "VERB", "ADJ"])
    found = near.filter(
        is_inside & (edited == 1) & (length >= _SHORTEST_RESPELLED),
        (takes_over & avoids & (is_doubling | (edit.str.len_chars() == 2)))
        | (takes_over & (length >= _LONG))
        | (is_closed & (pl.col("twin_there") >= ACCOUNTS_FOR * pl.col("rate")))
        | (is_doubling & (length > _SHORTEST_RESPELLED) & (pl.col("twin_there") >= 0.1 * pl.col("rate"))),
    )
    return verdicts(found, "spelling: “{}” is written “{}” where it is absent", "form", "twin")


def misread_letters(cases: Cases, near: pl.DataFrame) -> pl.DataFrame:
    """Find the new and lost words that are a commoner word with a misread letter.

    The same misreading must show in half of the 20 commonest words that it could affect, at a like rate. It is also
    enough that the commoner word is misread in two other ways, about as often.
    """
    suspects = near.filter(pl.min_horizontal("twin_here", "twin_there") >= pl.col("rate")).with_row_index("suspect")
    long = cases.attested.forms.filter(pl.col("form").str.contains(rf"^\p{{L}}{{{_SHORTEST_WITNESS},}}$"))
    words = long.sort(-pl.col("tokens"), "form").head(2000)["form"].to_list()
    edits = [
        (written, meant, word, word[:at] + written + word[at + len(meant) :])
        for meant, group in suspects.group_by("meant").agg(pl.col("written").unique()).rows()
        for word in [word for word in words if meant in word][:_WITNESSES]
        for at in range(len(word) + 1)
        if word.startswith(meant, at)
        for written in group
    ]
    if not edits:
        return VERDICTS.to_frame()
    edited = pl.DataFrame(edits, ["written", "meant", "word", "misread"], orient="row").unique()
    chances = edited.group_by("written", "meant").agg(chances=pl.col("word").n_unique())
    edited = edited.join(cases.attested.forms, left_on="misread", right_on="form", how="semi")
    tries = suspects.join(edited, on=["written", "meant"]).filter(pl.col("word") != pl.col("twin"))
    (misread, elsewhere), (right, _) = (_here_and_there(cases, tries, name) for name in ("misread", "word"))
    tries = tries.with_columns(error=ratio(misread, right)).filter((misread > 2 * elsewhere) & (misread < right))
    rates = tries.group_by("suspect", "word").agg(pl.max("error")).group_by("suspect")
    found = suspects.join(rates.agg(pl.median("error"), witnesses=pl.len()), on="suspect").join(
        chances, on=["written", "meant"]
    )
    found = found.filter(
        pl.col("witnesses") >= (ACCOUNTS_FOR * pl.col("chances")).clip(lower_bound=3),
        pl.col("rate") <= 10 * pl.col("error") * pl.col("twin_here"),
    )
    reason = "OCR noise: “{}” looks like “{}” misread, and {} of {} common words show the same error"
    garbled = found.group_by("twin", "here").agg(others=pl.len(), most=pl.max("rate")).filter(pl.col("others") >= 2)
    alike = suspects.join(garbled, on=["twin", "here"]).filter(pl.col("rate") <= 3 * pl.col("most")).sort("suspect")
    return pl.concat(
        [
            verdicts(found.sort("suspect"), reason, "form", "twin", "witnesses", "chances"),
            verdicts(
                alike, "OCR noise: “{}” looks like “{}”, which is misread in {} other ways", "form", "twin", "others"
            ),
        ]
    )


def _here_and_there(cases: Cases, rows: pl.DataFrame, column: str) -> Floats:
    """Return the frequency of some forms on the side that each row calls `here`, and on the other."""
    rates = cases.rates(rows["case"], cases.usage(rows["case"], rows[column]))
    return np.where(rows["here"].to_numpy() == 0, rates, rates[::-1])
