"""Each token's share of the results: those of the word that it was counted for."""

import numpy as np
import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.core.files import user_path
from sparv_gramprof.counting.lemmas import as_counted
from sparv_gramprof.counting.view import View
from sparv_gramprof.errors import ConfigError, InputError
from sparv_gramprof.lexicon.rules import Lexicon, Target
from sparv_gramprof.model.changes import SCHEMAS
from sparv_gramprof.model.shards import Shard
from sparv_gramprof.model.tokens import Batch, Source
from sparv_gramprof.spelling.mending import Mends
from sparv_gramprof.spelling.refiling import mended_shard

_RESULTS = ["score", "status", "category"]
_NEEDED = ["lemma", "pos", "target", *_RESULTS]


def read_scores(path: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Read the `scores.tsv` that `korp.scores` names, and the `respelled.tsv` beside it, if there is one."""
    beside, respelled = user_path(path).with_name("respelled.tsv"), pl.DataFrame(schema=SCHEMAS["respelled"])
    try:
        scores = pl.read_csv(user_path(path).read_bytes(), separator="\t", columns=_NEEDED, infer_schema=False)
        if beside.exists():
            respelled = pl.read_csv(beside.read_bytes(), separator="\t", schema=respelled.schema)
        return scores.drop_nulls("lemma").cast({"score": pl.Float64}), respelled
    except (OSError, pl.exceptions.PolarsError):
        raise InputError(
            f"sparv_gramprof.korp.scores: {path} is missing, or is not a scores.tsv as it was exported.",
            hint="Run `gramprof collect` in the collection first, and name its export/sparv_gramprof/scores.tsv.",
        ) from None


class TokenResults:
    """Looks tokens up in `scores`, by the rules under which they were counted."""

    def __init__(self, scores: pl.DataFrame, respelled: pl.DataFrame, options: Options) -> None:
        self._mends = Mends.of_table(respelled)
        self._lexicon, self._excluded = Lexicon.of(options), options.exclude_pos
        self._results = scores.select(pl.col("score").round(3).cast(pl.String), *_RESULTS[1:])
        words = scores.select("lemma", "pos", row=pl.int_range(pl.len(), dtype=pl.UInt32))
        has_targets = scores["target"].is_not_null().any()
        if has_targets:
            targets = [Target(*row) for row in scores.select("target", "lemma", "pos").rows()]
            words = self._lexicon.candidates(targets).rename({"target": "row"})
        self._exact = words.unique(["lemma", "pos"], keep="first")
        pooled = has_targets or words["pos"].is_null().all()
        self._pooled = self._exact.filter(pl.col("pos").is_null() & pooled).select("lemma", pooled="row")

    def of(self, source: Source) -> pl.DataFrame:
        """Return `score`, `status`, `category` and `head_word` for a source's tokens, null where there is none."""
        frames = [pl.DataFrame(schema=dict.fromkeys([*_RESULTS, "head_word"], pl.String))]
        for batch in source.read():
            if not isinstance(batch, Batch):
                raise ConfigError(f"{source.name} holds counts, and no tokens to annotate.")
            if len(batch.tokens):
                frames.append(self._of_tokens(batch.tokens))
        return pl.concat(frames)

    def _of_tokens(self, tokens: pl.DataFrame) -> pl.DataFrame:
        view = View(mended_shard(as_counted(Shard.of(tokens), self._lexicon), self._mends), None)
        codes, words = view.words
        words = words.join(self._exact, on=["lemma", "pos"], how="left", nulls_equal=True, maintain_order="left")
        words = words.join(self._pooled, on="lemma", how="left", maintain_order="left")
        is_scored = ~pl.col("pos").is_in(self._excluded).fill_null(False)
        row = words.select(pl.when(is_scored).then(pl.coalesce("row", "pooled"))).to_series()
        names = words.select(pl.format("{}_{}", "lemma", pl.col("pos").fill_null(""))).to_series()
        dependents, heads = view.shard.arcs
        head = np.full(len(tokens), len(names))
        head[dependents] = codes[heads]
        found = self._results.select(pl.all().gather(row.gather(codes)))
        return found.with_columns(head_word=names.extend_constant(None, 1).gather(head))
