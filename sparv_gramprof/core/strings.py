"""Comparing words whatever their case and their Unicode form."""

import polars as pl

_MAY_COMPOSE = r"[^\x00-\u02ff]"
"""Text without such characters is composed already. Looking for them is several times quicker than composing."""


def folded(forms: pl.Series) -> pl.Series:
    """Return word forms composed and in lower case, which is how spellings are compared."""
    rows = forms.str.contains(_MAY_COMPOSE).arg_true()
    if len(rows):
        forms = forms.clone().scatter(rows, forms.gather(rows).str.normalize("NFC"))
    return forms.str.to_lowercase()
