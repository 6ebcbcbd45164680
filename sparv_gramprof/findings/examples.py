"""Drawing the sentences behind findings from the cache."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.arrays import Ints, hashed, spans
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.model.counts import FEATS, Counts
from sparv_gramprof.model.parts import Entries, Part
from sparv_gramprof.profiles.categories import derive_labels
from sparv_gramprof.profiles.numbering import Members
from sparv_gramprof.profiles.table import Table

_CONTEXT = 30
_CANDIDATES = 400


def draw_examples(table: Table, wanted: pl.DataFrame, options: Options) -> pl.DataFrame:
    """Return sentences from different texts (or blocks, where those are the units) for each side of each finding.

    Args:
        table: The counts.
        wanted: `word`, `side`, `category` and `value` (null for any token), and the periods `first` to `last`.
        options: How many to draw, and the seed.
    """
    wanted = wanted.with_row_index("want").with_columns(pl.col("word").cast(pl.Int64))
    derived = (
        derive_labels(table.labels, options).join(wanted, on=["category", "value"]).select("want", "word", "label")
    )
    bundles = table.labels.with_row_index("label").filter(pl.col("category") == FEATS)["label"].to_numpy()
    rows = np.flatnonzero(
        np.isin(table.label, bundles) & np.isin(table.word, wanted.filter(pl.col("value").is_null())["word"])
    )
    any_token = pl.DataFrame({"word": table.word[rows], "label": table.label[rows].astype(np.uint32)})
    any_token = any_token.join(wanted.filter(pl.col("value").is_null()), on="word").select(derived.columns)
    cells = pl.concat([derived, any_token])
    cells = cells.with_columns(key=hashed(table.labels, "category", "value")[cells["label"].to_numpy()]).drop("label")
    random = np.random.default_rng(options.seed)
    groups = list(replace(table.counts, parts=[part for part in table.counts.parts if part.quotes]).groups())
    members = Members(table.vocabulary.members.filter(pl.col("word").is_in(wanted["word"].cast(pl.UInt32).implode())))
    picked = [pl.DataFrame(schema=_PICK)]
    still = np.full(len(wanted), options.examples)
    # Groups are visited in random order, and only for what is still wanted.
    order = (groups[index] for index in random.permutation(len(groups)))
    for parts, entries, named in ordered_map(partial(_read, table.counts, members), order):
        if not len(cells := cells.filter(still[cells["want"].to_numpy()] > 0)):
            break
        found = _candidates(table, entries, named.join(cells, on=["word", "key"]), wanted, random)
        found = found.join(pl.concat(picked), on=["want", "text", "block"], how="anti", maintain_order="left")
        found = found.filter(pl.int_range(pl.len()).over("want") < pl.Series(still[found["want"].to_numpy()]))
        still -= np.bincount(found["want"].to_numpy(), minlength=len(wanted))
        picked.append(_quoted(found, parts))
    chosen = pl.concat(picked).join(wanted, on="want")
    text = chosen["text"].to_numpy()
    chosen = chosen.with_columns(
        step=table.design.placing.period[text],
        file=table.counts.texts["source"].gather(text),
        text=table.counts.texts["name"].gather(text),
    )
    chosen = chosen.with_columns(period=pl.Series(table.periods).gather(chosen["step"]))
    chosen = chosen.sort("want", "step", "file", "text", "block")
    return chosen.hstack(table.words.select("lemma", "pos")[chosen["word"].to_numpy()]).with_columns(word="form")


_QUOTE = {"sentence_id": pl.String, "position": pl.Int64, "left": pl.String, "form": pl.String, "right": pl.String}
_PICK = {"want": pl.UInt32, "text": pl.Int64, "block": pl.Int64, **_QUOTE}


def _read(counts: Counts, members: Members, parts: list[Part]) -> tuple[list[Part], Entries, pl.DataFrame]:
    entries = counts.read(parts)
    cell, word = members.of(entries)
    key = hashed(entries.labels, "category", "value")[entries.label[cell]]
    return parts, entries, pl.DataFrame({"cell": cell, "word": word, "key": key})


def _candidates(
    table: Table, entries: Entries, cells: pl.DataFrame, wanted: pl.DataFrame, random: np.random.Generator
) -> pl.DataFrame:
    """Return one `entry` of the cells for each want and text, in random order."""
    here = cells.sort("want", "cell")
    starts, lengths = entries.offsets[here["cell"].to_numpy()], np.diff(entries.offsets)[here["cell"].to_numpy()]
    entry, want = spans(starts, lengths), np.repeat(here["want"].to_numpy(), lengths)
    period = table.design.placing.period[entries.text[entry]]
    fits = (period >= wanted["first"].to_numpy()[want]) & (period <= wanted["last"].to_numpy()[want])
    entry, want = entry[fits], want[fits]
    # An entry's chance follows its count, so that the usual forms of a word are the ones usually shown.
    lot = random.exponential(size=len(entry)) / entries.count[entry]
    few = np.flatnonzero(lot * np.bincount(want, entries.count[entry])[want] < _CANDIDATES)
    few = few[np.argsort(lot[few])]
    entry = entry[few]
    block = entries.block[entry] * (table.design.kind == "block")
    found = pl.DataFrame(
        {"want": want[few], "text": entries.text[entry], "block": block.astype(np.int64), "entry": entry}
    )
    return found.cast({"text": pl.Int64}).unique(["want", "text", "block"], keep="first", maintain_order=True)


def _quoted(found: pl.DataFrame, parts: list[Part]) -> pl.DataFrame:
    """Add the sentence of each entry."""
    if not len(found):
        return pl.DataFrame(schema=_PICK)
    first_entries = np.cumsum([0, *(part.entries for part in parts)])
    entry = found["entry"].to_numpy()
    part = np.searchsorted(first_entries, entry, side="right") - 1
    forms, columns = [], defaultdict(list)
    for number in np.unique(part):
        quotes = {name: pl.read_ipc_stream(path.read_bytes()) for name, path in (parts[number].quotes or {}).items()}
        rows = np.flatnonzero(part == number)
        token = quotes["entries"]["token"].to_numpy()[entry[rows] - first_entries[number]].astype(np.int64)
        starts = np.append(quotes["sentences"]["start"].to_numpy(), len(quotes["tokens"])).astype(np.int64)
        sentence = np.searchsorted(starts, token, side="right") - 1
        first, end = (
            np.maximum(starts[sentence], token - _CONTEXT),
            np.minimum(starts[sentence + 1], token + _CONTEXT + 1),
        )
        forms.append(quotes["forms"]["form"].gather(quotes["tokens"]["form"].gather(spans(first, end - first))))
        new = {"row": rows, "left": token - first, "length": end - first, "position": token - starts[sentence] + 1}
        for name, values in (new | {"sentence_id": quotes["sentences"]["id"].gather(sentence)}).items():
            columns[name].append(pl.Series(name, values))
    quoted = pl.DataFrame([pl.concat(pieces) for pieces in columns.values()])
    words = _lists(pl.concat(forms), quoted["length"].to_numpy())
    quoted = quoted.with_columns(words=words).with_columns(
        left=pl.col("words").list.head(pl.col("left")).list.join(" "),
        form=pl.col("words").list.get(pl.col("left")),
        right=pl.col("words").list.slice(pl.col("left") + 1).list.join(" "),
    )
    return found[quoted["row"].to_numpy()].hstack(quoted.select(*_QUOTE)).select(*_PICK)


def _lists(values: pl.Series, lengths: Ints) -> pl.Series:
    frame = pl.DataFrame({"row": np.repeat(np.arange(len(lengths)), lengths), "value": values})
    return frame.group_by("row", maintain_order=True).agg("value")["value"]
