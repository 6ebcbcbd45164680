"""The tokens sorted by word, so that those of one word are found without reading the corpus.

They are written to the cache when lines are first asked for, so that a run does not pay for them.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from sparv_gramprof.concordances.index import Index
from sparv_gramprof.core.cache_folders import cache_folder, other_folders, read_record, remove_unused, write_record
from sparv_gramprof.core.files import digest
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.core.parquet import write_table
from sparv_gramprof.errors import writing
from sparv_gramprof.model.counts import DEPENDENT, DEPREL, FEATS, WORD
from sparv_gramprof.model.shards import COUNTED_LEMMA, Shard
from sparv_gramprof.spelling.refiling import mended_shard

PLACE = ["shard", "text", "token", "last"]
"""Where a hit is: the number of its shard, the row of its text, and the rows of its first and last token."""
PARTNER = "partner"
CATEGORIES = (FEATS, DEPREL, WORD)
"""The counted categories that the postings have as columns."""
_COLUMNS = {"counted_lemma": COUNTED_LEMMA, "counted_pos": "pos", FEATS: "feats", DEPREL: "deprel", WORD: "form"}
_KIND, _FORMAT = "postings", 1
_ROW_GROUP = 2**15
"""A search reads only the groups of rows whose range of lemmas has the wanted one."""


class Postings:
    """A file for each shard, with a row for each token: its `shard`, `token` and `text`, its word, and `CATEGORIES`.

    Two lists give the relation of each `DEPENDENT`, and as `PARTNER` how many tokens later that stands.

    Args:
        index: The run. It must have tokens.
        notify: Told that there will be a wait, if the files have to be written.
    """

    def __init__(self, index: Index, notify: Callable[[str], None]) -> None:
        counts, mends = index.counts, index.refiling and index.refiling.mends
        assert counts.tokens is not None
        moves = [digest(table.write_csv()) for table in vars(mends).values()] if mends else None
        order = digest(counts.texts["number"].to_numpy().tobytes())
        key = [_FORMAT, [shard.key for shard in counts.tokens.stored], counts.settings["lexicon"], moves, order]
        folder = cache_folder(counts.tokens.cache, _KIND, key)
        record = read_record(folder, verify=False)
        if record is None or not all((folder / name).is_file() for name in record["files"]):
            notify("Sorting the tokens by word. This is done once.")
            with writing():
                remove_unused(other_folders(counts.tokens.cache, _KIND, [folder]))
                files = ordered_map(partial(_write, index, folder), enumerate(counts.shards()))
                record = write_record(folder, {"files": [path.name for path in files]})
        self._files = [folder / name for name in record["files"]]

    def scan(self, shards: Sequence[int]) -> pl.LazyFrame:
        """Return the tokens of one or more shards."""
        return pl.scan_parquet([self._files[shard] for shard in shards], glob=False, hive_partitioning=False)


def _write(index: Index, folder: Path, numbered: tuple[int, Shard]) -> Path:
    number, shard = numbered
    assert index.counts.tokens is not None
    shard = index.counts.tokens.as_counted(shard)
    shard = mended_shard(shard, index.refiling.mends) if index.refiling else shard
    lemmas = shard.column(COUNTED_LEMMA)
    rows = np.argsort(np.argsort(lemmas.values.arg_sort().to_numpy())[lemmas.codes], kind="stable")
    places = pl.DataFrame({"shard": np.full(len(rows), number), "token": rows, "text": shard.text[rows]})
    columns = {name: shard.column(attribute) for name, attribute in _COLUMNS.items()}
    named = [values.gather(codes[rows]).alias(name) for name, (codes, values) in columns.items()]
    tokens = places.cast(pl.Int32).with_columns(named).join(_dependents(shard), "token", "left", maintain_order="left")
    return write_table(tokens, folder, compress=True, row_group=_ROW_GROUP)


def _dependents(shard: Shard) -> pl.DataFrame:
    (dependents, heads), (codes, relations) = shard.arcs, shard.column("deprel")
    arcs = pl.DataFrame({"token": heads, PARTNER: dependents - heads}).cast(pl.Int32)
    return arcs.with_columns(relations.gather(codes[dependents]).alias(DEPENDENT)).group_by("token").agg(pl.all())
