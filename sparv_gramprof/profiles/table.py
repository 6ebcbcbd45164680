"""Gathering the counts per text into one sparse table of cells by units."""

from dataclasses import dataclass, fields
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sparv_gramprof.config.groups.lemmas import LemmaOptions
from sparv_gramprof.config.stages import TableSettings
from sparv_gramprof.core.arrays import Bools, Ints, encode, factorise, hashed
from sparv_gramprof.core.files import digest, fingerprint, user_path
from sparv_gramprof.core.matrices import Accumulator, grouping, moved, relabelled, summing
from sparv_gramprof.core.parallel import ordered_map
from sparv_gramprof.core.saved import Recent, saved
from sparv_gramprof.design.units import Design, make_design
from sparv_gramprof.model.counts import BLOCKS, FEATS, FILLER, WORD, Counts
from sparv_gramprof.model.parts import Entries, Part
from sparv_gramprof.model.word_forms import word_forms
from sparv_gramprof.profiles.dealing import deal
from sparv_gramprof.profiles.dispersion import Dispersion
from sparv_gramprof.profiles.numbering import Labels, Members, Numbering
from sparv_gramprof.profiles.rare_fillers import RareFillers
from sparv_gramprof.profiles.vocabulary import Vocabulary, make_vocabulary
from sparv_gramprof.spelling.respell import Respelled, respell


@dataclass(frozen=True, eq=False)
class Table:
    """How often each word, and each word class, has each label in each unit.

    Attributes:
        respelled: The counts behind the table, and the spellings that were merged in them.
        word: Each row's word. Word classes are numbered after the words.
        label: Each row's label.
        labels: `category` and `value`, as they were counted.
        matrix: Rows by the columns of the design.
    """

    respelled: Respelled
    settings: TableSettings
    design: Design
    vocabulary: Vocabulary
    dispersion: Dispersion
    word: Ints
    label: Ints
    labels: pl.DataFrame
    matrix: csr_array

    @property
    def counts(self) -> Counts:
        """The counts by text."""
        return self.respelled.counts

    @property
    def periods(self) -> list[str]:
        """The labels of the periods."""
        return self.design.timeline.labels

    @property
    def words(self) -> pl.DataFrame:
        """The words."""
        return self.vocabulary.words

    @cached_property
    def by_period(self) -> csr_array:
        """Rows by periods."""
        return self.matrix @ grouping(self.design.period, len(self.periods), np.int64).T

    @cached_property
    def token_sum(self) -> csr_array:
        """The matrix that sums rows to the tokens of each word and word class."""
        is_bundle = (self.labels["category"] == FEATS).to_numpy()[self.label]
        return grouping(np.where(is_bundle, self.word, -1), len(self.words) + len(self.vocabulary.classes))

    @cached_property
    def tokens(self) -> Ints:
        """Words and word classes by periods."""
        return (self.token_sum @ self.by_period).toarray()

    @cached_property
    def scorable(self) -> Bools:
        """Which words can be scored, over all periods."""
        return self.is_scorable(self.tokens[: len(self.words)])

    def is_scorable(self, tokens: Ints) -> Bools:
        """Tell which words are frequent enough and occur in two periods, given their tokens in some periods."""
        return (tokens.sum(axis=1) >= self.settings.fewest_scored) & (np.count_nonzero(tokens, axis=1) >= 2)

    def with_classes(self, by_word: Bools, value: bool) -> Bools:
        """Extend a mark for each word with one value for all word classes."""
        return np.append(by_word, np.full(len(self.vocabulary.classes), value))

    @cached_property
    def class_of(self) -> Ints:
        """Each word's word class."""
        return len(self.words) + class_numbers(self.words["word_class"], self.vocabulary.classes)


def class_numbers(pos: pl.Series, classes: pl.Series) -> Ints:
    """Return the place of each part of speech among the word classes."""
    number = {name: index for index, name in enumerate(classes)}
    codes, values = encode(pos)
    return np.array([number.get(value, 0) for value in values], np.int64)[codes]


class _Sums(NamedTuple):
    """The attributes of a `Table` that take a pass over the counts."""

    vocabulary: Vocabulary
    dispersion: Dispersion
    word: Ints
    label: Ints
    labels: pl.DataFrame
    matrix: csr_array


def tabulate(counts: Counts, settings: TableSettings, resamples: bool, recent: Recent) -> Table:
    """Find the units and the spellings, and sum the counts.

    Settings that give the same units and words share the sums, through `recent` and through the counts' cache.
    """
    forms = cache(partial(word_forms, counts))
    design = make_design(counts, forms, settings, resamples)
    timeline = design.timeline
    respelled = recent.result(
        "spellings",
        [timeline.key, settings.spelling, settings.aliases, settings.fold_case],
        lambda: respell(counts, forms, timeline, settings) if settings.spelling else Respelled(counts),
    )
    forms.cache_clear()
    columns = [len(design.period), digest(design.column.tobytes()), settings.seed if design.kind == "token" else None]
    inputs = [counts.key, timeline.key, _word_rules(settings), columns]
    run = partial(_sums, respelled.counts, design, settings)
    sums = recent.result("sums", inputs, lambda: saved(counts.cache, "sums", inputs, run))
    return Table(respelled, settings, design, *sums)


def _word_rules(settings: LemmaOptions) -> list[object]:
    """Return the options that choose the words, each with the state of its file if it names one."""
    values = ((getattr(settings, field.name), field.metadata["file"]) for field in fields(LemmaOptions))
    return [(value, is_file and isinstance(value, str) and fingerprint(user_path(value))) for value, is_file in values]


def _sums(counts: Counts, design: Design, settings: TableSettings) -> _Sums:
    """Read the counts once, piece by piece."""
    vocabulary = make_vocabulary(counts, settings, len(design.timeline.labels))
    words, period = len(vocabulary.words), design.timeline.period
    dispersion = Dispersion(period, counts.texts, words, len(design.timeline.labels))
    rows, labels, total = Numbering(), Labels(), Accumulator(len(design.period))
    members = Members(vocabulary.members)
    fewest = settings.fewest_scored
    rare = RareFillers(counts, members, words, period >= 0, fewest) if FILLER in counts.settings["families"] else None

    def summed(parts: list[Part]) -> _Piece:
        return _piece(counts.read(parts), design, vocabulary, members, rare)

    for piece in ordered_map(summed, counts.groups()):
        dispersion.add(piece.by_text, piece.text_tokens)
        row = rows.number((piece.word << 32 | labels.number(piece.labels)[piece.label]).astype(np.uint64))
        total.add(moved(piece.by_unit, row, len(rows)))
    dispersion.finish()
    matrix = total.total()
    keys = rows.keys().astype(np.int64)
    word, label, label_names = keys >> 32, keys & 0xFFFFFFFF, labels.table()
    if design.kind == "token":
        names, pools = pl.concat([vocabulary.words["lemma"], vocabulary.classes]), np.bincount(design.period).max()
        matrix = deal(matrix, word, label_names[label], names, int(pools), settings.seed)
    return _Sums(vocabulary, dispersion, word, label, label_names, matrix)


class _Piece(NamedTuple):
    """Some parts, summed: rows of a `word` and one of `labels` by units, and the words' tokens by text."""

    word: Ints
    label: Ints
    labels: pl.DataFrame
    by_unit: csr_array
    by_text: csr_array
    text_tokens: Ints


def _piece(
    entries: Entries, design: Design, vocabulary: Vocabulary, members: Members, rare: RareFillers | None
) -> _Piece:
    words, period = len(vocabulary.words), design.timeline.period
    cell, word = members.of(entries)
    if rare:
        entries, cell, word = rare.pool(entries, cell, word)
    is_form, is_bundle = entries.in_category(WORD), entries.in_category(FEATS)[cell]
    text = np.where(period < 0, -1, np.arange(len(period), dtype=np.int32))[entries.text]
    by_text = relabelled(entries.count, text, entries.offsets, len(period))
    text_tokens = entries.in_category(FEATS).astype(np.int64) @ by_text
    by_text = summing(word[is_bundle], cell[is_bundle], (words, len(is_form))) @ by_text
    scored = np.flatnonzero(~is_form & ~entries.in_family(FILLER) if rare else ~is_form)
    word_class = words + class_numbers(entries.words["pos"], vocabulary.classes)
    word, cell = np.concatenate([word, word_class[entries.word[scored]]]), np.concatenate([cell, scored])
    label, labelled = factorise(hashed(entries.labels, "category", "value"))
    label = label[entries.label[cell]]
    row, first = factorise((word << 32 | label).view(np.uint64))
    by_unit = summing(row, cell, (len(first), len(is_form))) @ _by_unit(entries, design)
    used, label = np.unique(label[first], return_inverse=True)
    return _Piece(word[first], label, entries.labels[labelled[used]], by_unit, by_text, text_tokens)


def _by_unit(entries: Entries, design: Design) -> csr_array:
    column = design.column.reshape(-1)[entries.text * BLOCKS + entries.block]
    return relabelled(entries.count, column, entries.offsets, len(design.period))
