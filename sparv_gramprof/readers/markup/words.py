"""From the tokens of VRT and XML to words: a contraction counts as its words, and an empty node as nothing."""

import polars as pl

from sparv_gramprof.model.tokens import MAX_SENTENCE_TOKENS
from sparv_gramprof.readers.token_attributes import LINE

_RANGE_OR_EMPTY_NODE = r"^[0-9]+[-.][0-9]+$"
_SEVERAL_TAGS = r"^[A-Z]+([+|][A-Z]+)+$"
_OUTSIDE = str(MAX_SENTENCE_TOKENS + 1)
"""The number of a head that is not among the words of the sentence."""


def as_words(tokens: pl.DataFrame) -> pl.DataFrame:
    """Return the words, given whole sentences from `TokenAttributes.named` with a column `sentence`."""
    if tokens["form"].has_nulls():
        # TEI gives the words of a contraction only a `norm`. A token with no lemma either is an empty node.
        spelled = [name for name in ("form", "norm") if name in tokens.columns]
        unknown = pl.when(pl.col("lemma").is_not_null()).then(pl.lit("_"))
        tokens = tokens.with_columns(pl.coalesce(*spelled, unknown)).drop_nulls("form")
    is_numbered_as_in_conllu = tokens["ref"].str.contains(_RANGE_OR_EMPTY_NODE).fill_null(False)
    # Where no token has a plain number, `2.1` is the first word of the second sentence.
    if is_numbered_as_in_conllu.any() and (tokens["ref"] == "1").any():
        tokens = tokens.filter(~is_numbered_as_in_conllu)
    has_several = tokens["pos"].str.contains(_SEVERAL_TAGS).any() or tokens["ref"].str.contains("|", literal=True).any()
    return _split_contractions(tokens) if has_several else tokens


def with_numbered_heads(words: pl.DataFrame) -> pl.DataFrame:
    """Where heads are given by the ids of words, such as `s1.w2`, put their positions in `head` and `ref`."""
    head = pl.col("head").str.strip_prefix("#")
    is_id = pl.col("ref").cast(pl.UInt32, strict=False).is_null() & pl.col("ref").is_not_null()
    if not words.select(is_id.any()).item():
        return words
    position = pl.int_range(1, pl.len() + 1).over("sentence").cast(pl.String).alias("position")
    positions = words.select("sentence", position, head="ref")
    known = positions.unique(["sentence", "head"], keep="first")
    found = words.select("sentence", head).join(known, ["sentence", "head"], "left", maintain_order="left")["position"]
    is_plain = head.is_null() | head.is_in(["_", "-"]) | head.cast(pl.UInt32, strict=False).is_not_null()
    # The head of a root is the id of its sentence.
    other = pl.when(is_plain).then(head).when(pl.col("deprel").str.to_lowercase() == "root").then(pl.lit("0"))
    return words.with_columns(head=pl.coalesce(found, other.otherwise(pl.lit(_OUTSIDE))), ref=positions["position"])


def _split_contractions(tokens: pl.DataFrame) -> pl.DataFrame:
    """Split tokens that have a tag and a lemma for each of their words, such as `ADP+DET` and `em+o`.

    A value that is not split goes to the first word that is not a preposition. ParlaMint writes bars instead, and
    gives a value once if the words share it. As a bar may also stand between the readings of one word, it marks a
    contraction only if the id or the relation has one too.
    """
    pos = pl.col("pos")
    mark = pl.when(pos.str.contains("+", literal=True)).then(pl.lit("+")).otherwise(pl.lit("|"))

    def parts(name: str) -> pl.Expr:
        return pl.col(name).str.split(mark)

    size = pl.max_horizontal(parts("pos").list.len(), parts("ref").list.len())

    def is_split(name: str) -> pl.Expr:
        return (parts(name).list.len() == size).fill_null(False)

    has_tags = pos.str.contains(_SEVERAL_TAGS) & is_split("lemma") & ((mark == "+") | is_split("deprel"))
    is_joined = has_tags | ((size > 1) & is_split("ref"))
    tokens = tokens.with_columns(is_joined.fill_null(False).alias("#joined")).with_row_index("#row")
    joined = tokens.filter("#joined").with_columns(pl.int_ranges(size).alias("#part"))
    joined = joined.explode("#part", empty_as_null=False)
    is_main = pl.col("#part") == pos.str.starts_with("ADP").cast(pl.Int64)

    def value(name: str) -> pl.Expr:
        own = parts(name).list.get("#part", null_on_oob=True)
        return pl.when(is_split(name)).then(own).when(is_main | (mark == "|")).then(name).alias(name)

    # A word without a form of its own is shown by its lemma.
    pieces = pl.col("form").str.split("-")
    forms = [pl.when(is_split("norm")).then(value("norm"))] if "norm" in tokens.columns else []
    forms.append(pl.when(pieces.list.len() == size).then(pieces.list.get("#part", null_on_oob=True)))
    form = pl.coalesce(*forms, pl.when(is_main).then("form"), value("lemma")).alias("form")
    others = [name for name in tokens.columns if name not in ("sentence", "form", LINE, "#row", "#joined")]
    joined = joined.with_columns(form, *map(value, others))
    words = pl.concat([tokens.filter(~pl.col("#joined")), joined], how="diagonal")
    return words.sort("#row", "#part").drop("#row", "#joined", "#part")
