"""From what was counted to the categories and values that are scored."""

from collections.abc import Iterator

import polars as pl

from sparv_gramprof.counts import DEPENDENT, DEPREL, FEATS, NO_FEATS, WORD
from sparv_gramprof.errors import ConfigError, suggest
from sparv_gramprof.options import Options
from sparv_gramprof.scoring.relations import relation_groups

MORPHOLOGY, SYNTAX = "morphology", "syntax"


def derive_labels(labels: pl.DataFrame, options: Options) -> pl.DataFrame:
    """Return the `family`, `category` and `value` that each counted `label` adds to: none, one or several."""
    labels = labels.with_row_index("label")
    bundles = labels.filter(pl.col("category") == FEATS).select("label", "value")
    rows = [(label, MORPHOLOGY, *derived) for label, bundle in bundles.rows() for derived in _features(bundle, options)]
    schema = {"label": pl.UInt32, "family": pl.String, "category": pl.String, "value": pl.String}
    category, value = pl.col("category"), pl.col("value")
    others = labels.filter(~category.is_in([FEATS, WORD]))
    is_relation = category.is_in([DEPREL, DEPENDENT])
    groups = relation_groups(others.filter(is_relation)["value"].unique(), options.relations)
    family = pl.when(category.is_in(options.attributes)).then(category).otherwise(category.str.split(":").list.first())
    others = others.select(
        "label",
        family.replace({DEPREL: SYNTAX}).alias("family"),
        category,
        pl.when(is_relation).then(value.replace(groups)).otherwise(value).alias("value"),
    )
    derived = pl.concat([pl.DataFrame(rows, schema, orient="row"), others.filter(_is_scored(category, options))])
    known = {*others["category"], *(name for bundle in bundles["value"] for name, _ in _split(bundle))}
    for name in options.categories:
        if name not in known and name not in derived["category"]:
            raise ConfigError(f"sparv_gramprof.categories: the corpus has no '{name}'.", hint=suggest(name, known))
    return derived.filter(pl.col("family").is_in(options.scored_families))


def _is_scored(category: pl.Expr, options: Options) -> pl.Expr:
    included = category.is_in(options.categories) if options.categories else pl.lit(True)
    return included & ~category.is_in(options.exclude_categories)


def _split(bundle: str) -> Iterator[tuple[str, str]]:
    for feature in bundle.split("|") if bundle != NO_FEATS else ():
        name, _, value = feature.partition("=")
        yield name, value or "Yes"


def _features(bundle: str, options: Options) -> list[tuple[str, str]]:
    features = [
        (name, value)
        for name, value in _split(bundle)
        if name not in options.exclude_categories and (not options.categories or name in options.categories)
    ]
    if options.morphology == "categories":
        return features
    written = [f"{name}={value}" for name, value in features] or [NO_FEATS]
    return [("bundle", "|".join(written))] if options.morphology == "bundles" else [("feature", f) for f in written]
