"""The vectors of usages, which are computed once and kept in the cache."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sparv_gramprof.config.groups.embeddings import EmbeddingSettings
from sparv_gramprof.core.arrays import Floats
from sparv_gramprof.core.cache_folders import cache_folder
from sparv_gramprof.core.files import digest, fingerprint, is_intact, user_path
from sparv_gramprof.core.parallel import Progress
from sparv_gramprof.core.parquet import read_table, write_table
from sparv_gramprof.errors import ConfigError, writing

_FORMAT = 2
"""Raise this whenever the encoder would give a usage another vector."""
_USAGES_PER_FILE = 512


class VectorCache:
    """Gives the vectors of usages, and loads the model only if some are not in the cache.

    A vector is filed under the text of its usage, so it outlasts changes to the targets, the periods and other sources.
    Files are written as the work goes on, so an interrupted run resumes.

    Attributes:
        version: The model's commit on the hub, or the fingerprint of its folder.
    """

    def __init__(self, settings: EmbeddingSettings, cache: Path, masked: bool = False) -> None:
        if find_spec("transformers") is None:
            raise ConfigError(
                "sparv_gramprof.method: 'contextual' needs Transformers, which is not installed.",
                hint="Install it beside Sparv: pip install 'sparv-gramprof[embeddings]'",
            )
        if len(settings.markers) not in (0, 2):
            raise ConfigError(
                f"sparv_gramprof.embeddings.markers must be two strings, not {list(settings.markers)}.",
                hint="Write what stands before the target and what stands after it, like ['<t>', '</t>'].",
            )
        self._settings, self._masked = settings, masked
        self._source, self.version = locate(settings.model)
        key = [_FORMAT, self.version, settings.layer, settings.markers]
        self._folder = cache_folder(cache, "masked" if masked else "vectors", key)

    def vectors(self, usages: pl.DataFrame, progress: Progress | None) -> Floats:
        """Return a vector for each row of `left`, `form`, `lemma` and `right`. By default, a terminal shows a bar."""
        usages = usages.select("left", "form", "lemma", "right").fill_null("")
        usages = usages.with_columns(key=pl.Series(map(digest, usages.rows()), dtype=pl.String))
        wanted = usages["key"].implode()
        files = (path for path in sorted(self._folder.glob("*.parquet")) if is_intact(path))
        found = [read_table(path).filter(pl.col("key").is_in(wanted)) for path in files]
        missing = usages.unique("key", maintain_order=True)
        if found:
            missing = missing.join(pl.concat(found), on="key", how="anti", maintain_order="left")
        if len(missing):
            found += self._computed(missing, progress)
        rows = usages.select("key").join(pl.concat(found).unique("key"), on="key", maintain_order="left")
        return rows["vector"].to_numpy()

    def _computed(self, usages: pl.DataFrame, progress: Progress | None) -> list[pl.DataFrame]:
        from tqdm.auto import tqdm

        from sparv_gramprof.embeddings.encoder import Encoder, Usage

        encoder, parts = Encoder(self._settings, self._source, self._masked), []
        listed = [Usage(*row) for row in usages.drop("key").rows()]
        # Usages of about the same length go together, which gives large batches.
        order = np.argsort([len(encoder.prompt(usage).text) for usage in listed], kind="stable")
        starts = range(0, len(order), _USAGES_PER_FILE)
        for start in tqdm(starts, "Reading usages", unit="batch", delay=5, disable=True if progress else None):
            rows = order[start : start + _USAGES_PER_FILE]
            vectors = encoder.encode([listed[row] for row in rows])
            parts.append(pl.DataFrame({"key": usages["key"].gather(rows), "vector": vectors}))
            with writing():
                write_table(parts[-1], self._folder)
            if progress:
                progress(start + len(rows), len(usages))
        return parts


def locate(model: str) -> tuple[dict[str, Any], str]:
    """Return the arguments with which Transformers finds a model, and a value that changes whenever the model does."""
    if (folder := user_path(model)).is_dir():
        return {"pretrained_model_name_or_path": str(folder)}, fingerprint(folder)
    from huggingface_hub import hf_hub_download

    try:
        commit = Path(hf_hub_download(model, "config.json")).parent.name
    except (OSError, ValueError):
        raise ConfigError(
            f"sparv_gramprof.embeddings: '{model}' is not a folder, and cannot be had from the Hugging Face hub.",
            hint="Check the name and the network. For a machine without one, run `hf download NAME --local-dir FOLDER` "
            "elsewhere, copy the folder, and name it here.",
        ) from None
    return {"pretrained_model_name_or_path": model, "revision": commit}, commit
