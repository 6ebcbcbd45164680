"""Our token columns as Sparv's annotations."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import polars as pl


class Attribute(NamedTuple):
    """A token attribute, and the annotation classes that it fills."""

    description: str
    classes: tuple[str, ...]


ATTRIBUTES = {
    "word": Attribute("Word forms", ("token:word",)),
    "ref": Attribute("Positions in the sentence", ("token:ref",)),
    "lemma": Attribute("Lemmas", ("token:baseform",)),
    "pos": Attribute("Parts of speech", ("token:pos", "token:upos")),
    "feats": Attribute("Morphological features", ("token:ufeats",)),
    "head": Attribute("Positions of the dependency heads in the sentence", ("token:dephead_ref",)),
    "deprel": Attribute("Dependency relations", ("token:deprel",)),
}


def classes(prefix: str = "") -> dict[str, str]:
    """Return Sparv's standard classes for tokens, sentences and attributes whose names start with a prefix."""
    found = {cls: f"{prefix}token:{prefix}{name}" for name, each in ATTRIBUTES.items() for cls in each.classes}
    return {"token": f"{prefix}token", "sentence": f"{prefix}sentence", **found}


def token_values(tokens: "pl.DataFrame") -> "pl.DataFrame":
    """Return a column per attribute in Sparv's notation: features are a set, and the root's head is empty."""
    import polars as pl

    feats = pl.col("feats").str.strip_chars("|")
    return tokens.select(
        word="form",
        ref="id",
        lemma="lemma",
        pos="pos",
        feats=pl.when(feats != "", feats != "_").then(pl.format("|{}|", feats)).otherwise(pl.lit("|")),
        head=pl.when(pl.col("head") > 0).then("head"),
        deprel="deprel",
    )
