"""New and lost words that are another word in disguise: a spelling that no rule covers, or a misreading."""

import numpy as np
import polars as pl
from rapidfuzz.distance import Levenshtein, Postfix, Prefix
from rapidfuzz.process import cdist

from sparv_gramprof.artefacts.cases import ACCOUNTS_FOR, VERDICTS, Cases, verdicts
from sparv_gramprof.core.arrays import ratio

_FEWEST_TOKENS = 5
_SHORTEST_RESPELLED, _LONG, _AVOIDANCE = 5, 7, 0.35
_LONGEST_EDIT, _WITNESSES, _SHORTEST_WITNESS = 2, 20, 4
_FAR_END = 0.4
_FORMS_AT_ONCE = 500


def _near(words: pl.DataFrame, others: pl.Series) -> pl.DataFrame:
    """Return each row with every `twin` among the others that differs from its `form` in one or two adjacent letters.

    `written` is that stretch of the form, and `meant` that of the twin. `at` is where it starts.
    """
    forms, twins, pairs = words["form"].to_list(), others.to_list(), []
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
    return found.hstack(words[found["row"].to_numpy()])


def near_forms(cases: Cases) -> pl.DataFrame:
    """Return `main_forms` with their common twins, and the frequencies of both."""
    found = _near(cases.main_forms, cases.attested.forms.filter(pl.col("tokens") >= _FEWEST_TOKENS)["form"])
    found = found.join(cases.own_forms, left_on=["case", "twin"], right_on=["case", "form"], how="anti")
    (here, there), (rate, _) = (cases.here_and_there(found, name) for name in ("twin", "form"))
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


def bygone_spellings(cases: Cases) -> pl.DataFrame:
    """Find the new words that are attested earlier in a rare spelling, and the lost words that live on in one.

    Such a form has the word's class and is much like one of its forms, and its lemma has no tokens at the far end of
    the corpus: the last two fifths for a new word, and the first for a lost one. One such form can be chance. So
    there must be two where the word is absent, with three tokens and a tenth of its frequency between them.
    """
    attested, sizes = cases.attested, cases.period_tokens / cases.period_tokens.sum()
    middle = np.cumsum(sizes) - sizes / 2
    is_usual, length = pl.col("own") >= 0.1 * pl.sum("own").over("case"), pl.col("form").str.len_chars()
    words = cases.absent_forms.filter(is_usual, length > _SHORTEST_RESPELLED)
    pairs = []
    for here, is_far in enumerate((middle < _FAR_END, middle > 1 - _FAR_END)):
        living = attested.rows.filter(attested.by_period @ is_far.astype(int) > 0)
        twins = attested.forms.join(living, on="lemma", how="anti").join(living, on="form", how="anti")
        near = _near(words.filter(here=here), twins["form"])
        pairs.append(near.join(twins.select(twin="form", word_class="pos"), on="twin"))
    found = pl.concat(pairs).join(cases.words, on=["case", "word_class"], how="semi", nulls_equal=True)
    after = pl.col("form").str.len_chars() - pl.col("at") - pl.col("written").str.len_chars()
    found = (
        found.filter(pl.col("at") >= 2, after >= 1).sort("case", "twin", "form").unique(["case", "twin"], keep="first")
    )
    # Inflected forms end alike, so they often resemble each other by chance. The lemma itself must have a twin.
    lemmas = cases.words.select("case", form=pl.col("lemma").str.to_lowercase())
    found = found.join(found.join(lemmas, on=["case", "form"]), on="case", how="semi")
    there = cases.usage(found["case"], found["twin"])[1 - found["here"].to_numpy(), np.arange(len(found))]
    found = (
        found.with_columns(there=there)
        .sort("there", "twin")
        .group_by("case")
        .agg(pl.last("form", "twin"), pl.sum("there"), twins=(pl.col("there") > 0).sum())
    )
    expected = cases.absent_forms.group_by("case").agg(expected=(pl.col("own") * pl.col("scale")).sum())
    found = found.join(expected, on="case").filter(
        pl.col("twins") >= 2, pl.col("there") >= (0.1 * pl.col("expected")).clip(lower_bound=3)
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
    (misread, elsewhere), (right, _) = (cases.here_and_there(tries, name) for name in ("misread", "word"))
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
