"""Counting files."""

import atexit
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock

from sparv_gramprof.collection.including import with_included
from sparv_gramprof.config import Options
from sparv_gramprof.config.experiments import variants
from sparv_gramprof.core.files import digest, user_path
from sparv_gramprof.core.parallel import Progress
from sparv_gramprof.counting.cache import count_store
from sparv_gramprof.counting.plan import Plan
from sparv_gramprof.errors import writing
from sparv_gramprof.model.counts import Counts
from sparv_gramprof.model.tokens import Source
from sparv_gramprof.readers.sources import find_sources
from sparv_gramprof.store.filling import fill_store
from sparv_gramprof.variables.definitions import read_variables
from sparv_gramprof.variables.searching import own_shards, with_variables

_MOST_SKIMMED = 500
_FEWEST_BYTES = 500_000_000


def count(source: Path | str, format: str = "conllu", *, cache: Path | str | None = None, **settings: Any) -> Counts:
    """Count a file, or the files below a folder.

    Args:
        source: The file or folder.
        format: `conllu`, `vrt`, `sparv_xml` or `profiles_json`.
        cache: A folder for this corpus alone, in which its tokens and counts are kept so that only changed files are
            read again. Without it they last until Python exits.
        **settings: Options, as under `sparv_gramprof` in a config.
    """
    options = Options.of(settings, where="")
    if cache is None:
        cache = tempfile.mkdtemp(prefix="gramprof-")
        atexit.register(shutil.rmtree, cache, ignore_errors=True)
    sources = find_sources(user_path(source), format, options)
    with writing():
        return count_sources(sources, options, user_path(cache).absolute(), lambda done, total: None)[0]


@contextmanager
def counted(
    sources: Sequence[Source], options: Options, corpus: str, cache: Path, progress: Progress
) -> Iterator[tuple[Counts, list[str]]]:
    """Give a corpus's counts with those that it includes, and the names of the sources that were read.

    Sparv runs jobs side by side, so the cache and the exports are locked until the block ends.
    """
    with writing(), FileLock(cache / "lock"):
        own, read = count_sources(sources, options, cache, progress) if sources else (None, [])
        yield replace(with_included(own, options, corpus), cache=cache), read


def count_sources(
    sources: Sequence[Source], options: Options, cache: Path, progress: Progress
) -> tuple[Counts, list[str]]:
    """Return counts that serve the options and all their experiments, and the names of the sources that were read."""
    runs = [options, *variants(options).values()]
    plan, variables = Plan.of(runs), read_variables(options)
    if plan.lemmas is not None and not plan.phrases and _skims(sources, runs, plan.lemmas):
        skimmed = digest([plan.lemmas, plan.lexicon])
        sources = [
            replace(source, version=f"{source.version} {skimmed}", read=partial(source.skim, plan.lemmas))
            if source.skim
            else source
            for source in sources
        ]
    elif any(run.spelling for run in runs):
        # Which lemmas the old spellings of a target hide under is not known until they are learned.
        plan = replace(plan, lemmas=None, all_forms=True)
    # Reading is about three quarters of the work.
    store, read = fill_store(sources, cache, lambda done, total: progress(3 * done, 4 * total))
    counts = count_store(store, plan, cache, lambda done, total: progress(3 * total + done, 4 * total))
    return with_variables(counts, variables, own_shards(counts)), read


def _skims(sources: Sequence[Source], runs: Sequence[Options], lemmas: list[str]) -> bool:
    options = runs[0]
    if options.variables or options.fold_case or options.lemma_attribute not in ("lemma", "form"):
        return False
    if options.skim is not None:
        return options.skim
    if any(run.labels == "test" for run in runs):  # The test needs all of the text, to find copies and respellings.
        return False
    return len(lemmas) <= _MOST_SKIMMED and sum(source.size for source in sources) > _FEWEST_BYTES
