"""Reading what the checks need, in one pass over the counts."""

import re

import numpy as np
import polars as pl

from sparv_gramprof.artefacts.attested import AttestedForms, FormCounts
from sparv_gramprof.artefacts.cases import Cases
from sparv_gramprof.core.arrays import Bools, Ints, hashed
from sparv_gramprof.core.matrices import grouping
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.core.strings import folded
from sparv_gramprof.design.attributes import Attributes
from sparv_gramprof.design.dependence import author_attribute, known
from sparv_gramprof.model.counts import FEATS, WORD
from sparv_gramprof.model.parts import Entries, Part
from sparv_gramprof.profiles.categories import MORPHOLOGY
from sparv_gramprof.profiles.numbering import Members
from sparv_gramprof.profiles.table import Table
from sparv_gramprof.profiles.vectors import Vectors

_GENRE = r"(?i)(.*[_:.\s-])?(genre|register|text.?type?|textsorte)"
_SHORTEST_RELATIVE, _LONGEST_SUFFIX = 3, 2
_KEYS, _SUMS = ["case", "relative", "form", "side", "genre", "author"], ["tokens", "total", "count"]
_MOST_PENDING = 2_000_000


def gather(vectors: Vectors, words: pl.DataFrame, sides: Bools) -> Cases:
    """Return the cases for some rows of `scores`, given `Cases.sides`."""
    table, period = vectors.table, vectors.table.design.timeline.period
    morphology = vectors.labels.filter(family=MORPHOLOGY)["category"].unique().implode()
    words = words.with_row_index("case").with_columns(
        is_morphology=pl.col("category").is_in(morphology).fill_null(False)
    )
    members = table.vocabulary.members.join(words.select("case", pl.col("word").cast(pl.UInt32)), on="word").drop(
        "word"
    )
    subjects = pl.concat([members, _relatives(words, members)], how="diagonal").with_row_index("word")
    named, group, groups = _text_groups(table)
    roles = _roles(vectors, words)
    of_subject = Members(subjects)

    forms = AttestedForms(table)

    def read(parts: list[Part]) -> tuple[FormCounts | None, pl.DataFrame]:
        entries = table.counts.read(parts)
        cells = np.flatnonzero(entries.in_category(WORD))
        observed = _observed(entries, cells, of_subject, subjects, roles, group, len(groups))
        observed = observed.hstack(groups[observed["group"].to_numpy()])
        on_side = sides[:, observed["case"].to_numpy(), observed["period"].to_numpy()]
        observed = observed.with_columns(side=on_side[1].astype(np.int8)).filter(on_side[0] | on_side[1])
        return forms.count(entries, cells), _summed([observed])

    pending = []
    for counted, observed in ordered_map(read, table.counts.groups()):
        forms.add(counted)
        pending.append(observed)
        if sum(map(len, pending)) > 2 * len(pending[0]) + _MOST_PENDING:
            pending = [_summed(pending)]
    observed = _summed([pl.concat(pending).with_columns(pl.col("form").replace(forms.spellings))])
    tokens = table.counts.texts["tokens"].to_numpy()
    strata = groups.with_columns(tokens=grouping(group, len(groups)) @ tokens).group_by("period", "genre")
    period_tokens = (grouping(period, len(table.periods)) @ tokens).astype(float)
    return Cases(words, members, sides, period_tokens, forms.total(), observed, strata.agg(pl.sum("tokens")), named)


def _relatives(words: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """Return the lemmas that are a case's without its last letters, and so may hold the rest of its paradigm."""
    changed = members.join(words.filter(status="changed"), on="case", how="semi")
    shorter = (pl.col("lemma").str.head(-cut) for cut in range(1, _LONGEST_SUFFIX + 1))
    relatives = pl.concat(changed.with_columns(lemma, relative=lemma) for lemma in shorter)
    return relatives.filter(pl.col("lemma").str.len_chars() >= _SHORTEST_RELATIVE)


def _text_groups(table: Table) -> tuple[dict[str, str], Ints, pl.DataFrame]:
    """Group the texts by `period`, `genre` and `author`. Return the attributes' names, each text's group, and those."""
    attributes, period = Attributes(table.counts.texts, table.settings), table.design.timeline.period
    genres = [name for name in attributes.names if re.fullmatch(_GENRE, name) and name not in table.settings.strata]
    names = {"genre": next(iter(genres), None), "author": author_attribute(attributes.names)}
    texts = pl.DataFrame({"period": period})
    for role, name in names.items():
        values = attributes.find(name) if name else None
        texts = texts.with_columns(pl.lit(None if values is None else known(values), pl.String).alias(role))
    # Where the texts are mostly one writer's, the question is about that writer.
    if (texts["author"].drop_nulls().value_counts()["count"] > len(texts) / 4).any():
        texts = texts.with_columns(author=pl.lit(None, pl.String))
    groups = texts.filter(period >= 0).unique(maintain_order=True)
    group = texts.join(groups.with_row_index(), on=texts.columns, how="left", nulls_equal=True, maintain_order="left")
    return (
        {role: name or role for role, name in names.items()},
        group["index"].cast(int).fill_null(-1).to_numpy(),
        groups,
    )


def _roles(vectors: Vectors, words: pl.DataFrame) -> pl.DataFrame:
    """Return how much a counted `label`, by its hash, adds to the `total` and `count` of each `case`."""
    derived = vectors.derived.join(words.select("case", "category", wanted="value"), on="category")
    roles = derived.group_by("case", "label").agg(total=pl.len(), count=(pl.col("value") == pl.col("wanted")).sum())
    return roles.with_columns(label=hashed(vectors.table.labels, "category", "value")[roles["label"].to_numpy()])


def _observed(
    entries: Entries,
    form_cells: Ints,
    of_subject: Members,
    subjects: pl.DataFrame,
    roles: pl.DataFrame,
    group: Ints,
    groups: int,
) -> pl.DataFrame:
    """Return the cases' counts by `form` and `group` of texts. The form is null in counts that do not keep it."""
    cell, subject = of_subject.of(entries)
    label = entries.label[cell]
    cells = subjects.select("case", "relative")[subject].with_columns(
        cell=cell,
        label=hashed(entries.labels, "category", "value")[label],
        tokens=(entries.labels["category"] == FEATS).gather(label).cast(pl.UInt32),
    )
    cells = cells.join(roles, on=["case", "label"], how="left").with_columns(pl.col(_SUMS).fill_null(0))
    cells = cells.filter(pl.col("tokens") + pl.col("total") > 0)
    form_cells = form_cells[np.isin(entries.word[form_cells], entries.word[cell])]
    forms = pl.DataFrame({"row": entries.word[form_cells], "form": entries.labels["value"][entries.label[form_cells]]})
    forms = forms.with_columns(form=folded(forms["form"])).unique().filter(pl.col("row").is_unique())
    cells = cells.with_columns(row=entries.word[cells["cell"].to_numpy()]).join(forms, on="row", how="left")
    found = entries.by_group(cells["cell"].to_numpy(), group, groups).tocoo()
    rows = cells.select("case", "relative", "form", *_SUMS)[found.row]
    return rows.with_columns(pl.col(_SUMS).cast(pl.Int64) * pl.Series(found.data), group=found.col)


def _summed(frames: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(frames).group_by(_KEYS).agg(pl.sum(*_SUMS))
