"""Parsing a corpus with Stanza, doing only what an earlier run has not."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl
from filelock import FileLock

from sparv_gramprof.config import Options
from sparv_gramprof.core.files import digest
from sparv_gramprof.core.parallel import grouped
from sparv_gramprof.model.tokens import Batch
from sparv_gramprof.readers.standoff.reader import Standoff, batches
from sparv_gramprof.readers.standoff.texts import dividing_elements, split_texts, text_element
from sparv_gramprof.readers.stanza import tasks
from sparv_gramprof.readers.stanza.models import Models
from sparv_gramprof.readers.stanza.pieces import Piece, pieces

Wanted = Callable[[pl.Series], pl.Series]
"""Tells which of some lemmas are targets."""

_MAX_THREADS = 8
_FORMS_PER_TASK = 2_000
_SENTENCES_PER_TASK = 200
"""Enough to fill the models' batches with sentences of about the same length."""
_CHARACTERS_PER_WORKER = 100_000
"""Less text than this does not repay the time that a worker takes to load the models."""


@dataclass(frozen=True)
class Parser:
    """Stanza's results for one corpus.

    Attributes:
        models: What parses.
        folder: The cache of these models' results, with a table for each piece of text, named by its content.
        text: The element that the corpus calls its text.
        options: The run's settings.
    """

    models: Models
    folder: Path
    text: str | None
    options: Options

    def prepare(
        self, files: Sequence[Standoff], wanted: Wanted | None, workers: int, progress: Callable[[int, int], None]
    ) -> pl.Series | None:
        """Parse all sentences, or those that can hold a target. Return the forms that can be one, or None for all."""
        with FileLock(self.folder / "lock"):
            sizes = {path: len(piece.text) for file in files for piece, path in self._pieces(file)}
            fresh = {path for path in sizes if _intact(path) is None}
            workers = max(min(workers, len(sizes), sum(sizes.values()) // _CHARACTERS_PER_WORKER), 1)
            models = replace(self.models, threads=min(max(pl.thread_pool_size() // workers, 1), _MAX_THREADS))

            def run(task: Callable[..., None], calls: Iterable[tuple[Any, ...]], total: int, phase: int) -> None:
                for done in _run(task, models, calls, workers) if total else ():
                    progress(phase * total + done, 3 * total)

            run(tasks.tokenise, self._texts(files, set(fresh)), len(fresh), 0)
            forms = None
            if wanted:
                calls = self._unknown_forms(sizes)
                run(tasks.possible_lemmas, calls, len(calls), 1)
                lemmas = self._lemmas()
                # A token without a lemma counts under its form.
                forms = lemmas["form"].filter(wanted(lemmas["lemma"].fill_null("")) | wanted(lemmas["form"])).unique()
            undone = tasks.UNPARSED & _needed(forms)
            sentences = ((path, tasks.load(path).filter(undone)["sentence"].unique()) for path in sizes)
            waiting = sorted((each for each in sentences if len(each[1])), key=lambda each: -len(each[1]))
            groups = list(grouped(waiting, lambda each: len(each[1]), _SENTENCES_PER_TASK))
            run(tasks.parse, (({path: rows.to_list() for path, rows in group},) for group in groups), len(groups), 2)
            return forms

    def words(self, file: Standoff) -> pl.DataFrame:
        """Return a prepared file's words, with their `start` and `end` in its text."""
        tables, before = [tasks.WORDS.to_frame()], 0
        for piece, path in self._pieces(file):
            words = tasks.load(path)
            places = {name: piece.in_file(words[name].to_numpy()) for name in ("start", "end")}
            tables.append(words.with_columns(pl.col("sentence") + before, **places))
            before += words["sentence"].n_unique()
        return pl.concat(tables)

    def read(self, file: Standoff, forms: pl.Series | None) -> Iterator[Batch]:
        """Yield a prepared file. Sentences that the forms do not need are skipped, even if some run has parsed them."""
        if not len(words := self.words(file).with_columns(kept=_needed(forms))):
            return
        skipped = pl.when(~pl.col("kept").first()).then(pl.len()).alias("skipped")
        sentences = words.group_by("sentence", maintain_order=True).agg(pl.col("start", "weight").first(), skipped)
        element = text_element(file, self.text)
        text, texts = split_texts(file, element, None, sentences["start"].to_numpy(), self.options)
        tokens = words.filter("kept").drop("kept", "start", "end", "weight")
        tokens = tokens.with_columns(pl.when((pl.col("lemma") != "_") | (pl.col("form") == "_")).then("lemma"))
        sampling = [] if forms is None else ["skipped", "weight"]
        yield from batches(tokens, sentences.select(text, *sampling, id=pl.lit(None, pl.String)), texts)

    def _pieces(self, file: Standoff) -> Iterator[tuple[Piece, Path]]:
        """Yield a file's pieces, each with the path of its table in the cache."""
        for piece in pieces(file, text_element(file, self.text), dividing_elements(file)):
            yield piece, self.folder / f"{digest(piece.text.encode())}.words"

    def _texts(self, files: Sequence[Standoff], waiting: set[Path]) -> Iterator[tuple[str, Path]]:
        """Yield the text of each piece that is waiting, once even if it recurs."""
        for piece, path in (each for file in files for each in self._pieces(file)):
            if path in waiting:
                waiting.remove(path)
                yield piece.text, path

    def _lemmas(self) -> pl.DataFrame:
        """Return the cached table of the lemmas that each word form can get."""
        tables = (table for path in self.folder.glob("*.lemmas") if (table := _intact(path)) is not None)
        return pl.concat([tasks.LEMMAS.to_frame(), *tables])

    def _unknown_forms(self, paths: Iterable[Path]) -> list[tuple[list[str], Path]]:
        """Return the forms whose possible lemmas are not cached, in groups, each with the path to save it to."""
        forms: set[str] = set()
        for path in paths:
            forms.update(tasks.load(path)["form"].unique())
        unknown = sorted(forms.difference(self._lemmas()["form"]), key=lambda form: (len(form), form))
        groups = (unknown[start : start + _FORMS_PER_TASK] for start in range(0, len(unknown), _FORMS_PER_TASK))
        return [(group, self.folder / f"{digest(group)}.lemmas") for group in groups]


def _needed(forms: pl.Series | None) -> pl.Expr:
    """Select the sentences with one of the forms, and the sample that shows how whole word classes behave."""
    if forms is None:
        return pl.lit(True)
    return pl.col("form").is_in(forms.implode()).any().over("sentence") | (pl.col("weight") > 0)


def _intact(path: Path) -> pl.DataFrame | None:
    with suppress(OSError, pl.exceptions.PolarsError):
        return tasks.load(path)
    return None


def _run(task: Callable[..., None], models: Models, calls: Iterable[tuple[Any, ...]], workers: int) -> Iterator[int]:
    """Yield the number of calls that are done. The same processes serve every step, so models are loaded once."""
    from joblib import Parallel, delayed

    pool = Parallel(workers, batch_size=1, return_as="generator_unordered")
    return (done for done, _ in enumerate(pool(delayed(task)(models, *call) for call in calls), 1))
