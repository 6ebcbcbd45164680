"""Working out the columns of a vertical file without a header from their values."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import polars as pl

from sparv_gramprof.cli.survey.draft import Draft
from sparv_gramprof.cli.survey.trees import NO_VALUE, ROOT, Sentences, forms_trees
from sparv_gramprof.lexicon.rules import UPOS
from sparv_gramprof.readers.markup.pieces import pieces
from sparv_gramprof.readers.markup.vrt import MAX_COLUMNS, is_token
from sparv_gramprof.readers.tagsets import identify
from sparv_gramprof.readers.tagsets.features import named_features

_LINES = 2000
_SENTENCE_EDGE = r"^\s*(</?(s|sent|sentence)\b[^\t]*)?$"
_MOST_TAGS, _MOST_IDS = 150, 5


def find_columns(files: list[Path], draft: Draft) -> None:
    """Set `columns`, unless all files name theirs."""
    lines = pl.Series(dtype=pl.String)
    for path in files:
        for data, first, _ in pieces(path):
            if b"positional-attributes:" not in data:
                lines.append(first.head(_LINES)).append(pl.Series([""]))
            break
    rows = pl.DataFrame({"fields": lines.str.split("\t"), "sentence": lines.str.contains(_SENTENCE_EDGE).cum_sum()})
    if not len(rows := rows.filter(is_token(lines))):
        return
    width = min(rows["fields"].list.len().mode().sort()[-1], MAX_COLUMNS)
    rows = rows.filter(pl.col("fields").list.len() >= width)
    columns = [rows["fields"].list.get(index).str.strip_chars().to_list() for index in range(width)]
    names = _Naming(columns, rows["sentence"].to_list(), draft).names()
    draft.set("columns", names, "Worked out from the values.")
    if unknown := [name for name in names if name.startswith("column")]:
        draft.doubts.append(f"Could not tell what {', '.join(unknown)} hold. Name them in `columns` to use them.")
    if not {"lemma", "lex"} & set(names):
        draft.doubts.append("Found no lemma column, so word forms are counted.")


class _Naming:
    """Names columns one kind at a time, the surest first."""

    def __init__(self, columns: list[list[str]], sentence: list[int], draft: Draft) -> None:
        self._columns, self._sentence, self._draft = columns, sentence, draft
        self._named: dict[str, int] = {}

    def names(self) -> list[str]:
        """Return a name for each column."""
        self._named["word"] = next((index for index in self._rest() if not _is_numeric(self._columns[index])), 0)
        for index in self._rest():
            if kind := _kind(self._columns[index]):
                self._named.setdefault(kind, index)
        self._name_lemma()
        heads = self._name_heads()
        if heads is not None:
            self._name_by_heads(heads)
        tags = [index for index in self._rest() if _is_tagset(self._columns[index])]
        if tags and not {"pos", "upos"} & self._named.keys() and not _kind(self._columns[tags[0]]):
            self._named["pos"] = tags[0]
        by_index = {index: name for name, index in self._named.items()}
        return [by_index.get(index, f"column{index + 1}") for index in range(len(self._columns))]

    def _rest(self) -> list[int]:
        return [index for index in range(len(self._columns)) if index not in self._named.values()]

    def _name_lemma(self) -> None:
        """A lemma often equals its word, but has fewer distinct values than a normalised spelling."""
        words = [word.lower() for word in self._columns[self._named["word"]]]
        plain = {
            index: [each.strip("|").partition("|")[0].lower() for each in self._columns[index]]
            for index in self._rest()
        }
        like_words = [index for index in plain if _share(list(map(str.__eq__, plain[index], words))) > 0.15]
        # A column that only repeats the word is not its lemma.
        lemmas = [index for index in like_words if len(like_words) == 1 or plain[index] != words]
        if lemmas:
            self._named["lemma"] = min(lemmas, key=lambda index: len(set(plain[index])))
        for index in [index for index in like_words if index in self._rest()][:1]:
            self._named["norm"] = index

    def _name_heads(self) -> list[int | None] | None:
        """Name the column whose values make trees of the sentences, if just one does. Return each token's head row."""
        ids = [index for index in self._rest() if _share(list(map(_has_digit, self._columns[index]))) > 0.95]
        ids = [index for index in ids if _share([one != two for one, two in pairwise(self._columns[index])]) > 0.95]
        # Without a column for them, heads are positions in the sentence.
        refs: Sequence[int | None] = [self._named["ref"]] if "ref" in self._named else [*ids[:_MOST_IDS], None]
        for ref in refs:
            sentences = Sentences(self._sentence, None if ref is None else self._columns[ref])
            found = {index: sentences.head_rows(self._columns[index]) for index in self._rest() if index != ref}
            trees = {index: heads for index, heads in found.items() if heads and forms_trees(heads, sentences.number)}
            if len(set(map(tuple, trees.values()))) > 1:
                choices = " and ".join(f"column{index + 1}" for index in trees)
                self._draft.doubts.append(f"Each of {choices} could hold the heads. Name one of them `dephead`.")
                return None
            for index, heads in trees.items():
                self._named |= {"dephead": index} | ({} if ref is None else {"ref": ref})
                return heads
        return None

    def _name_by_heads(self, heads: list[int | None]) -> None:
        """Name the relations, which set the roots apart, and the columns that repeat what the head has."""
        arcs = [(row, head) for row, head in enumerate(heads) if head is not None and head >= 0]
        for index in self._rest():
            column = self._columns[index]
            for name in [name for name in ("word", "lemma", "upos", "pos", "ufeats", "msd") if name in self._named]:
                of_heads = self._columns[self._named[name]]
                if _share([column[row] == of_heads[head] for row, head in arcs]) > 0.95:
                    self._named.setdefault(f"head_{name}", index)
                    break
        for index in self._rest():
            column = self._columns[index]
            of_roots = Counter(value for value, head in zip(column, heads, strict=True) if head == ROOT)
            of_others = [column[row] for row, _ in arcs]
            label, roots = of_roots.most_common(1)[0]
            if _is_tagset(of_others) and of_others.count(label) <= roots / 3:
                self._named.setdefault("deprel", index)


def _kind(column: list[str]) -> str | None:
    """Return the name of a column that can be told from its own values."""
    values = [value for value in column if value not in NO_VALUE]
    if not values:
        return None
    if _is_numeric(values):
        numbers = [int(value) for value in values if value.isdecimal()]
        counts_up = _share([second in (1, first + 1) for first, second in pairwise(numbers)]) > 0.95
        return "ref" if len(values) == len(column) and counts_up and 1 in numbers and max(numbers) > 1 else None
    tags = Counter(values)
    if _share([re.split(r"[|+]", value)[0] in {*UPOS, "CONJ"} for value in values]) > 0.95:
        return "upos"
    if sum(count for tag, count in tags.items() if named_features(tag)) > 0.9 * len(values):
        return "ufeats"
    if identify(tags):
        return "msd" if _is_composed(tags) else "pos"
    is_lemgram = [bool(re.match(r"\|?[^|+]+\.\.[a-z]+\.\d+(:\d+)?(\||$)", value)) for value in values]
    if _share(is_lemgram) > 0.9 and len(values) > len(column) / 2:
        return "lex"
    has_roots = sum(count for tag, count in tags.items() if tag.lower() == "root") > len(values) / 100
    return "deprel" if has_roots and _is_tagset(values) else None


def _is_composed(tags: Counter[str]) -> bool:
    """Say whether tags spell out their morphology, as `NN.UTR.SIN` and `Ncmsn` do, and are not just names."""
    return max(map(len, tags)) > 3 and identify(tags) not in ("Penn", "CLAWS5", "CLAWS7", "STTS")


def _is_numeric(column: list[str]) -> bool:
    return _share([bool(re.fullmatch(r"-?[0-9]+([-.][0-9]+)?", value)) for value in column]) > 0.9


def _is_tagset(column: list[str]) -> bool:
    return 1 < len(set(column)) < _MOST_TAGS and _share([value[:1].isalpha() for value in column]) > 0.7


def _has_digit(value: str) -> bool:
    return any(map(str.isdigit, value))


def _share(mask: list[bool]) -> float:
    return sum(mask) / len(mask) if mask else 0
