"""Features and parts of speech for tokens that have only a morphosyntactic tag, `msd`."""

import re

import polars as pl

_SUC_TAG = re.compile(
    r"(AB|DT|HA|HD|HP|HS|IE|IN|JJ|KN|MAD|MID|NN|PAD|PC|PL|PM|PN|PP|PS|RG|RO|SN|UO|VB)(\.([A-Z]{3}(\+[A-Z]{3})?|AN|-))*"
)


def fill_from_msd(tokens: pl.DataFrame) -> pl.DataFrame:
    """Fill in `feats` and `pos` from the column `msd`, if there is one. Null values count as missing.

    A SUC tag gives UD features, and a UD part of speech unless `pos` holds something other than the SUC one. A tag
    written like `Case=Nom|Number=Sing` is taken as features. Any other tag is a value of the one category `msd`.
    """
    if "msd" not in tokens.columns:
        return tokens
    tokens = tokens.with_columns(pl.lit(None, pl.String).alias(name) for name in ("pos", "feats") if name not in tokens)
    pos, feats = pl.col("pos"), pl.col("feats")
    lacking = feats.is_null() | pos.is_null() | pl.col("msd").str.starts_with(pos)
    tags = tokens.select(pl.col("msd").filter(lacking).drop_nulls().unique()).to_series()
    if not len(tags):
        return tokens
    schema = dict.fromkeys(["msd", "suc", "pos", "feats"], pl.String)
    table = pl.DataFrame([(tag, *_convert(tag)) for tag in tags], schema, orient="row")
    found = tokens.select("msd").join(table, on="msd", how="left", maintain_order="left")
    return tokens.with_columns(
        pl.when(pos.is_null() | (pos == found["suc"])).then(found["pos"]).otherwise(pos),
        feats.fill_null(found["feats"]),
    )


def is_suc(tag: str) -> bool:
    """Say whether a tag is one of the Stockholm-Umeå Corpus, such as `NN.UTR.SIN.IND.NOM`."""
    return bool(_SUC_TAG.fullmatch(_dotted(tag)))


def suc_tags() -> list[str]:
    """Return all SUC tags, as Sparv writes them."""
    from sparv.api.util.tagsets import tagmappings

    return sorted(tagmappings.tags.suc_tags)


def _dotted(tag: str) -> str:
    """Write `PN|UTR/NEU|PLU` and `PN UTR/NEU PLU` in Sparv's way."""
    return re.sub(r"[| ]", ".", tag.strip("| ")).replace("/", "+")


def _convert(tag: str) -> tuple[str | None, str | None, str | None]:
    """Return a tag's SUC part of speech, its UD part of speech and its features."""
    if not is_suc(tag):
        members = tag.strip("| ")
        return None, None, None if members in ("", "_") else tag if "=" in tag else f"msd={members.replace('|', '.')}"
    from sparv.api.util.tagsets import pos_to_upos, suc_to_feats

    suc = _dotted(tag).partition(".")[0]
    return suc, pos_to_upos(suc, "swe", "SUC"), "|".join(suc_to_feats(suc, _dotted(tag))) or "_"
