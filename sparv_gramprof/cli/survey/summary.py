"""What `gramprof init` understood, for the user to check."""

from collections.abc import Iterator

import polars as pl

from sparv_gramprof.cli.survey.dates import UNDECIDED, usual_dates, years_of
from sparv_gramprof.cli.survey.sample import Sample
from sparv_gramprof.config import Options
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.timeline import date_attributes

_COLUMNS = ["id", "form", "lemma", "pos", "head", "deprel", "feats"]
_SHORTEST, _LONGEST = 4, 12


def summary(sample: Sample, options: Options) -> Iterator[str]:
    """Yield lines about the texts, their dates and attributes, and a sentence with its columns."""
    if not len(sample.texts):
        return
    files = sample.texts["source"].n_unique()
    yield f"Texts: {len(sample.texts):,}" + ("." if sample.is_whole else f" in a sample of {files:,} files.")
    attributes = Attributes(sample.texts, options, is_whole=False)
    names = [options.date] if options.date else date_attributes(attributes)
    if names and names != [UNDECIDED] and (years := list(filter(None, years_of(usual_dates(attributes, names))))):
        first, last = min(each[0] for each in years), max(each[-1] for each in years)
        yield f"Dates: {first} to {last}, for {len(years):,} of them."
    # Each attribute of VRT and XML is also there under its element's name.
    own = [
        name
        for name in attributes.names
        if name.partition("_")[2] not in attributes.names or name in attributes.derived
    ]
    yield f"Attributes: {', '.join(own[:30])}{', …' * (len(own) > 30)}."
    if sample.tokens:
        yield "A sentence, as it is read:"
        yield from _table(_sentence(sample.tokens[0]))


def _sentence(tokens: pl.DataFrame) -> pl.DataFrame:
    short = tokens.filter(pl.len().over("sentence").is_between(_SHORTEST, _LONGEST))
    tokens = short if len(short) else tokens
    return tokens.filter(pl.col("sentence") == pl.col("sentence").first()).head(_LONGEST)


def _table(tokens: pl.DataFrame) -> Iterator[str]:
    rows = [tuple(_COLUMNS), *tokens.select(pl.col(_COLUMNS).cast(pl.String).fill_null("_").str.head(90)).rows()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
