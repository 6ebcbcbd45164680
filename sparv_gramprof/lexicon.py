"""What counts as one word: lemma sets, case, aliases and targets."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

import polars as pl

from sparv_gramprof.errors import InputError
from sparv_gramprof.options import Options
from sparv_gramprof.wordlists import Row, clean, read_rows

UPOS = frozenset(
    [
        "ADJ",
        "ADP",
        "ADV",
        "AUX",
        "CCONJ",
        "DET",
        "INTJ",
        "NOUN",
        "NUM",
        "PART",
        "PRON",
        "PROPN",
        "PUNCT",
        "SCONJ",
        "SYM",
        "VERB",
        "X",
    ]
)
_SUFFIXES = {"nn": "NOUN", "vb": "VERB"} | {pos: pos for pos in UPOS}


class Target(NamedTuple):
    """A word that the user named, and how they spelled it."""

    spelling: str
    lemma: str
    pos: str | None


def parse_target(row: Row) -> Target:
    """Read `lemma`, `lemma_nn`, `lemma NOUN`, or a lemma and a part of speech in two cells."""
    spelling, *rest = row.cells
    if len(rest) > 1 or (rest and not re.fullmatch(r"[A-Za-z][\w$+-]*", rest[0])):
        raise InputError(
            f"{row.where}: expected a lemma and at most a part of speech, found {' | '.join(row.cells)!r}.",
            hint="Write one word per line: `svar`, `svar_nn`, or `svar` and `NOUN` in two columns.",
        )
    if rest:
        return Target(spelling, spelling, _SUFFIXES.get(rest[0].lower()) or _SUFFIXES.get(rest[0].upper(), rest[0]))
    if (match := re.fullmatch(r"(.*?[^\s,;])(?:_|[\s,;]+)([A-Za-z]+)", spelling)) and match[2] in _SUFFIXES:
        return Target(spelling, match[1], _SUFFIXES[match[2]])
    return Target(spelling, spelling, None)


def read_targets(setting: str | tuple[str, ...], key: str) -> list[Target]:
    """Read a list of words, or the file that holds one, without duplicates."""
    if isinstance(setting, str):
        rows = read_rows(setting)
        if rows and [cell.lower() for cell in rows[0].cells[1:]] in (["pos"], ["upos"], ["part of speech"]):
            rows = rows[1:]
    else:
        rows = [Row(key, [clean(word)]) for word in setting if clean(word)]
    return list(dict.fromkeys(map(parse_target, rows)))


def read_aliases(name: str) -> list[tuple[Row, str, str]]:
    """Read lines with a variant and the lemma that it counts as."""
    aliases = []
    for row in read_rows(name):
        cells = row.cells if len(row.cells) > 1 else row.cells[0].split()
        if len(cells) != 2:
            raise InputError(
                f"{row.where}: expected a variant and its lemma, found {' | '.join(row.cells)!r}.",
                hint="Write two columns, such as `hufvud` and `huvud`, with a tab between them.",
            )
        aliases.append((row, cells[0], cells[1]))
    return aliases


@dataclass(frozen=True)
class Lexicon:
    """The rules that turn a token's lemma, or a word in a user's list, into the word that is counted."""

    attribute: str
    fold_case: bool
    ambiguous: str
    multiword: bool
    aliases: dict[str, str]

    @classmethod
    def of(cls, options: Options) -> Self:
        """Read the rules from the options and the alias file."""
        aliases: dict[str, str] = {}
        for row, *words in read_aliases(options.aliases) if options.aliases else []:
            variant, lemma = (word.lower() if options.fold_case else word for word in words)
            if variant != lemma and aliases.setdefault(variant, lemma) != lemma:
                raise InputError(
                    f"{row.where}: '{variant}' already counts as '{aliases[variant]}'.",
                    hint="The first column has the variant and the second its lemma. Give each variant once.",
                )
        final = {variant: _follow(variant, aliases, str(options.aliases)) for variant in sorted(aliases)}
        return cls(
            options.lemma_attribute, options.fold_case, options.ambiguous_lemmas, options.multiword_lemmas, final
        )

    def spell(self, lemmas: pl.Series) -> pl.Series:
        """Return lemmas composed, folded and with aliases replaced."""
        lemmas = lemmas.str.normalize("NFC")
        lemmas = lemmas.str.to_lowercase() if self.fold_case else lemmas
        return lemmas.replace(self.aliases) if self.aliases else lemmas

    def choose(self, lemmas: pl.Series) -> pl.Series:
        """Return one lemma for each set such as `|ta|ta upp|`: null if it is unknown, empty if it is not counted."""
        is_set = (lemmas.str.starts_with("|") & lemmas.str.ends_with("|")).fill_null(False)
        if not is_set.any():
            return lemmas
        return lemmas.clone().scatter(
            is_set.arg_true(), pl.Series(map(self._choose, lemmas.filter(is_set)), dtype=pl.String)
        )

    def _choose(self, lemma_set: str) -> str | None:
        # Later words of a multiword unit end in the number of its first word.
        members = [lemma for lemma in dict.fromkeys(lemma_set.split("|")) if lemma]
        continues = [lemma for lemma in members if re.search(r"[ _].*:\d+$", lemma)]
        multi = [lemma for lemma in members if lemma not in continues and re.search(r" |_.*\.\.\w+m\.", lemma)]
        single = [lemma for lemma in members if lemma not in continues and lemma not in multi]
        if self.multiword and continues and not multi:
            return ""
        members = (multi or single) if self.multiword else (single or multi)
        if len(members) > 1 and self.ambiguous != "first":
            return "|".join(sorted(members)) if self.ambiguous == "joint" else ""
        return members[0] if members else None

    def candidates(self, targets: list[Target]) -> pl.DataFrame:
        """Return the `lemma` and `pos` (null for any) under which each `target`, by its number, may be counted."""
        rows = [(number, target.lemma, target.pos) for number, target in enumerate(targets)]
        rows += [(number, lemma.replace("_", " "), pos) for number, lemma, pos in rows if "_" in lemma.strip("_")]
        # Some corpora, such as SemEval's, have the suffix in the lemma itself.
        rows += [(number, word.spelling, None) for number, word in enumerate(targets) if word.spelling != word.lemma]
        table = pl.DataFrame(rows, {"target": pl.UInt32, "lemma": pl.String, "pos": pl.String}, orient="row")
        return table.with_columns(self.spell(table["lemma"])).unique(maintain_order=True)


def _follow(variant: str, aliases: dict[str, str], name: str) -> str:
    seen = {variant}
    while variant in aliases:
        variant = aliases[variant]
        if variant in seen:
            raise InputError(f"{name}: the aliases of '{variant}' form a circle.", hint="Let them all name one lemma.")
        seen.add(variant)
    return variant
