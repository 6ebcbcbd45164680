"""Turning the tags of a corpus into UD parts of speech and features.

To add a tagset, write a function from a tag to an `Analysis`, and list it in `TAGSETS`.
"""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import encode
from sparv_gramprof.lexicon.rules import UPOS
from sparv_gramprof.model.tokens import WHOLE_TAG
from sparv_gramprof.readers.tagsets import features, listed, positional
from sparv_gramprof.readers.tagsets.analysis import Analysis, Tagset
from sparv_gramprof.readers.tagsets.suc import MAMBA_RELATIONS, is_suc, suc, suc_tags

__all__ = ["fill_from_msd", "identify", "is_suc", "looks_standard", "restore_relations", "suc_tags"]

TAGSETS: dict[str, Tagset] = {
    "SUC": suc,
    "Penn": listed.penn,
    "CLAWS7": listed.claws7,
    "CLAWS5": listed.claws5,
    "STTS": listed.stts,
    "PROIEL": positional.proiel,
    "Perseus": positional.perseus,
    "Prague": positional.prague,
    "MULTEXT-East": positional.multext,
    "bare values": features.bare_values,
}
"""Tagsets share tags such as `NN`, so a column has the one that knows most of its tokens; of equals, the first."""

_LEAST_KNOWN = 0.8
_OTHER_UPOS = {"CONJ": "CCONJ", "pu": "PUNCT"}
"""The tag of UD version 1, and the one that the Portuguese part of ELTeC has for punctuation."""
_NO_TAG = (None, "", "_", "|", "-", "--")
_STANDARD_FEATS = re.compile(r"_|\|?(?:(?!XPOS|UPos|SpaceAfter)[\w\[\]]+=[^|=\s]+(?:\||$))*")
_SAMPLE = 500


def fill_from_msd(tokens: pl.DataFrame, *, whole_tags: bool = True) -> pl.DataFrame:
    """Give tokens a UD `pos` and `feats`, from the tags in those columns and in `msd`. Any of the three may be absent.

    A column's own tag comes first. Features that are missing come from `msd`, or else from a tag in `pos`, such as
    Penn's `NNS`. A part of speech of an unknown tagset stays as it is.

    Args:
        tokens: Tokens, in which null means that there is no tag.
        whole_tags: Whether an `msd` that cannot be split is a value of the one category `WHOLE_TAG`.
    """
    nothing = _nulls(len(tokens))
    pos, msd, feats = (tokens.get_column(name, default=nothing) for name in ("pos", "msd", "feats"))
    from_pos, from_feats = _analysed(pos, is_pos=True), _analysed(feats)
    from_msd = _analysed(msd if from_feats["feats"].has_nulls() or from_pos["upos"].has_nulls() else nothing)
    stated = [each["upos"] for each in (from_pos, from_feats, from_msd)]
    in_full = pl.when(pl.lit(msd).str.starts_with(pl.lit(pos))).then(from_msd["pos"])  # As with `N` and `Ncmsn`.
    whole = [from_msd["whole"]] if whole_tags else []
    return tokens.with_columns(
        pos=pl.coalesce(*stated, from_pos["pos"], in_full, pos, from_feats["pos"], from_msd["pos"]),
        feats=pl.coalesce(from_feats["feats"], from_feats["whole"], from_msd["feats"], *whole, from_pos["feats"]),
    )


def identify(counts: Mapping[str, int]) -> str | None:
    """Return the name of the tagset, given the number of tokens that have each tag, or None if it is unknown."""
    known = {name: sum(count for tag, count in counts.items() if _analysis(name, tag)) for name in TAGSETS}
    best = max(known, key=known.__getitem__)
    return best if counts and known[best] >= _LEAST_KNOWN * sum(counts.values()) else None


def looks_standard(tokens: pl.DataFrame) -> bool:
    """Say whether a sample of the tokens has UD parts of speech and features, so that there is nothing to convert."""
    return _are_standard(*(tokens[name].gather_every(len(tokens) // _SAMPLE + 1) for name in ("pos", "feats")))


def is_plain_ud(tokens: pl.DataFrame) -> bool:
    """Say whether every token has UD's tags and relations, so that no part of them has anything to convert."""
    pos, feats, relations = (tokens[name].unique() for name in ("pos", "feats", "deprel"))
    lowered = (each for each in relations.drop_nulls() if each != each.upper())
    return _are_standard(pos, feats) and not any(each.upper() in MAMBA_RELATIONS for each in lowered)


def _are_standard(*columns: pl.Series) -> bool:
    pos, feats = (set(column.to_list()) - {None, "_"} for column in columns)
    return bool(feats) and pos <= UPOS and all(map(_STANDARD_FEATS.fullmatch, feats))


def restore_relations(relations: pl.Series) -> pl.Series:
    """Return Mamba-Dep relations in upper case, since Sparv's CoNLL-U export lowers them. Others stay as they are."""
    sample = Counter(relations.gather_every(len(relations) // _SAMPLE + 1).to_list())
    del sample[None], sample["root"]
    known = sum(count for relation, count in sample.items() if relation.upper() in MAMBA_RELATIONS)
    return relations.str.to_uppercase() if sample and known >= _LEAST_KNOWN * sample.total() else relations


def _analysed(column: pl.Series, *, is_pos: bool = False) -> pl.DataFrame:
    """Return each token's `pos` and `feats` as one column gives them, or else its tag as a `whole`.

    `upos` is the part of speech where the tag states it in UD's terms.
    """
    if column.null_count() == len(column):
        return pl.DataFrame(dict.fromkeys(["pos", "feats", "whole", "upos"], _nulls(len(column))))
    codes, values = encode(column)
    counts = dict(zip(values, np.bincount(codes, minlength=len(values)).tolist(), strict=True))
    evident = {tag: _evident(tag, is_pos) for tag in counts if tag not in _NO_TAG}
    tagset = identify({tag: counts[tag] for tag, analysis in evident.items() if analysis is None or is_suc(tag)})
    rows: list[tuple[str | None, str | None, str | None]] = []
    for tag in values:
        analysis = evident.get(tag) or (_analysis(tagset, tag) if tagset and tag in evident else None)
        if analysis:
            rows.append((analysis.pos, analysis.feats or None, None))
        elif tag in evident:
            rows.append((None, None, f"{WHOLE_TAG}={tag.strip('| ').replace('|', '.')}"))
        else:  # An empty list of features says that the word has none, and must not give way to `msd`.
            rows.append((None, "_" if tag and column.name == "feats" else None, None))
    table = pl.DataFrame(rows, dict.fromkeys(["pos", "feats", "whole"], pl.String), orient="row")
    table = table.with_columns(upos=pl.when(pl.lit(values).str.contains(pl.col("pos"), literal=True)).then("pos"))
    rows_of_tokens = pl.Series(codes, dtype=pl.UInt32)
    return pl.DataFrame(
        {each.name: each.gather(rows_of_tokens) if each.count() else _nulls(len(codes)) for each in table}
    )


def _nulls(length: int) -> pl.Series:
    return pl.repeat(None, length, dtype=pl.String, eager=True)


@lru_cache(2**16)
def _evident(tag: str, is_pos: bool) -> Analysis | None:
    """Analyse a tag that can be understood without knowing the tagset."""
    if is_pos and (tag in UPOS or tag in _OTHER_UPOS):
        return Analysis(_OTHER_UPOS.get(tag, tag), "")
    # SUC's parts of speech are evident only where no other tagset has them.
    if is_suc(tag) and not any(_analysis(name, tag) for name in TAGSETS if name != "SUC"):
        return suc(tag)
    return None if is_pos else features.named_features(tag)


@lru_cache(2**16)
def _analysis(tagset: str, tag: str) -> Analysis | None:
    return TAGSETS[tagset](tag)
