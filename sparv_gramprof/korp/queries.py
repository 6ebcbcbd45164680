"""A finding as a CQP query: the word, the value that moved, and the texts on one side of the change."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import permutations
from typing import Any

import polars as pl

from sparv_gramprof.config import Options
from sparv_gramprof.korp.cqp import Condition, all_of, among, either, token_value
from sparv_gramprof.korp.respelled_words import RespelledWords
from sparv_gramprof.lexicon.rules import LEXICON_PREFIX, Lexicon
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.counts import DEPENDENT, DEPREL, FILLER, FORM, NO_FEATS, Counts
from sparv_gramprof.profiles.categories import MORPHOLOGY
from sparv_gramprof.profiles.crossing import CROSSED
from sparv_gramprof.profiles.pooling import OTHER
from sparv_gramprof.profiles.relations import relation_groups
from sparv_gramprof.readers.tagsets import fill_from_msd, suc_tags

_UNKNOWN = r"(\||_|__UNDEF__)?"
_MOST_PERMUTED = 4
_INEXPRESSIBLE = Condition("", exact=False)
"""A condition that CQP or this Korp cannot express. It is left out, which makes the query approximate."""


class Queries:
    """Writes the queries of one corpus's findings."""

    def __init__(self, changes: Changes, counts: Counts, options: Options) -> None:
        self._counts, self._options = counts, options
        self._lexicon = Lexicon(**counts.settings["lexicon"])
        self._variants = defaultdict(list)
        for variant, lemma in self._lexicon.aliases.items():
            self._variants[lemma].append(variant)
        self._family = dict(changes["categories"].select("category", "family").unique().rows())
        given = options.korp.attributes or {}
        absent = ["head_word", "msd", *(["pos", "feats"] if given.get("msd") else [])]
        self._names = {"form": "word"} | dict.fromkeys(absent) | given
        self._prefix = f"({LEXICON_PREFIX})?" if _may_have_prefixes(changes, counts, options) else ""
        is_partly_unknown = pl.col("with_lemma") < pl.col("tokens") - pl.col("skipped")
        self._has_unknown = counts.texts.select(is_partly_unknown.any()).item()
        self._respelled = RespelledWords(changes["respelled"], self._word)
        # Each word and each value recurs in many queries.
        self._of_word, self._of_value = cache(self._respelled.word), cache(self._value)

    def query(self, finding: dict[str, Any], texts: Condition) -> Condition:
        """Return the query for a row of `scores`, in some texts."""
        lemma, pos, category, value = finding["lemma"], finding["pos"], finding["category"], finding["value"]
        word = self._of_word(lemma, pos)
        if lemma in (self._counts.settings.get("phrases") or ()):
            return self._phrase(lemma, word, texts)
        if value is None or value == OTHER:
            test = all_of(word, Condition("", exact=value is None), texts)
        elif category == DEPENDENT:
            return self._arc(lemma, pos, word, self._of_value(DEPREL, value), texts)
        elif self._family.get(category) == FILLER:
            slot, filler = category.partition(":")[2], self._lemma(value)
            relation = self._relation(slot.removesuffix("-of"))
            if slot.endswith("-of"):
                arc = self._arc(value, None, filler, all_of(word, relation), texts)
            else:
                arc = self._arc(lemma, pos, word, all_of(filler, relation), texts)
            return Condition(arc.cqp, exact=False)  # Only some parts of speech count as fillers.
        else:
            family = self._family.get(category)
            is_mended = family in (MORPHOLOGY, CROSSED) and self._respelled.has_other_features(lemma, pos)
            is_mended |= family == FORM and self._respelled.has_old_forms(lemma, pos)
            test = all_of(word, self._of_value(category, value), Condition("", exact=not is_mended), texts)
        return Condition(f"[{test.cqp}]", test.exact)

    def _phrase(self, phrase: str, as_one_token: Condition, texts: Condition) -> Condition:
        """Return the query for all uses of a phrase. CQP cannot tell which of its words is the head."""
        words = (f'({self._lemma(word).cqp} | word = "{token_value(word)}" %c)' for word in phrase.split())
        tokens = " ".join(f"[{all_of(Condition(word), texts).cqp}]" for word in words)
        return Condition(f"({tokens} | [{all_of(as_one_token, texts).cqp}])", exact=False)

    def _name(self, role: str) -> str | None:
        return self._names.get(role, role)

    def _equals(self, role: str, pattern: str, operator: str = "=") -> Condition:
        return Condition(f'{self._name(role)} {operator} "{pattern}"') if self._name(role) else _INEXPRESSIBLE

    def _word(self, lemma: str, pos: str | None) -> Condition:
        return all_of(self._lemma(lemma), self._pos(pos))

    def _lemma(self, lemma: str) -> Condition:
        """Select the tokens that are counted for a lemma. Korp may hold it in a set, or under an alias."""
        lexicon, spellings = self._lexicon, [lemma, *self._variants.get(lemma, ())]
        flag, pattern = " %c" if lexicon.fold_case else "", either(map(token_value, spellings))
        name, form = self._name(lexicon.attribute) or "word", f'word = "{pattern}"{flag}'
        if name == "word":
            return Condition(form)
        if lexicon.ambiguous == "first":
            pattern = rf"\|?{self._prefix}{pattern}(\|.*)?"
        else:
            members = lemma.split("|")
            orders = map("|".join, permutations(members)) if len(members) <= _MOST_PERMUTED else ()
            pattern = either(map(token_value, [*spellings, *orders]))
            pattern = rf"\|?({self._prefix}{pattern}\|?)+" if self._prefix else rf"\|?{pattern}\|?"
        cqp = f'{name} = "{pattern}"{flag}'
        if self._has_unknown:
            cqp = f'({cqp} | ({name} = "{_UNKNOWN}" & {form}))'
        # Multiword units, and joint lemmas from several lexicons, are counted by rules that a pattern cannot follow.
        by_rule = lexicon.multiword or " " in lemma or bool(self._prefix and "|" in lemma)
        return Condition(cqp, "/" not in lemma and not by_rule)

    def _pos(self, pos: str | None) -> Condition:
        """Select a part of speech, or for a pooled word all that are not excluded."""
        wanted = [pos] if pos else self._options.exclude_pos
        if not wanted:
            return Condition("")
        if not self._name("pos"):
            return self._tags(lambda tag: (tag["pos"] in wanted) == bool(pos))
        return self._equals("pos", either(map(token_value, wanted)), "=" if pos else "!=")

    def _value(self, category: str, value: str) -> Condition:
        """Select the tokens that have a value in a category."""
        options = self._options
        if category == DEPREL:
            return self._relation(value)
        if category in options.attributes:
            return self._equals(category, token_value(value))
        family, within = self._family.get(category), category.partition(":")[2]
        if family == CROSSED:
            return self._features(map("=".join, zip(within.split("+"), value.split("+"), strict=False)), whole=False)
        if family == FORM:
            form = Condition(f'word = "{token_value(value)}" %c')
            return all_of(self._features(within.split("|"), whole=True), form)
        if family != MORPHOLOGY:
            return _INEXPRESSIBLE
        if options.morphology == "categories":
            return self._features([f"{category}={value}"], whole=False)
        whole = options.morphology == "bundles" or value == NO_FEATS
        if whole and (options.categories or options.exclude_categories):
            return all_of(self._features(value.split("|"), whole=False), _INEXPRESSIBLE)
        return self._features(value.split("|"), whole=whole)

    def _features(self, written: Iterable[str], *, whole: bool) -> Condition:
        """Select tokens that have some features, or just these if they are the `whole` bundle."""
        features = set(written) - {NO_FEATS}
        if not self._name("feats"):
            fits = set.__eq__ if whole else set.__le__
            return self._tags(lambda tag: fits(features, set(tag["feats"].split("|")) - {NO_FEATS}))
        tests = [self._equals("feats", token_value(feature), "contains") for feature in sorted(features)]
        return all_of(*tests, Condition(f"ambiguity({self._name('feats')}) = {len(features)}" if whole else ""))

    def _relation(self, value: str) -> Condition:
        return self._equals("deprel", either(map(token_value, self._relations.get(value, [value]))))

    @cached_property
    def _relations(self) -> dict[str, list[str]]:
        """The relations in each group."""
        members = defaultdict(list)
        if self._options.relations != "full":
            is_relation = pl.col("category").is_in([DEPREL, DEPENDENT])
            found = {value for part in self._counts.parts for value in part.read("labels").filter(is_relation)["value"]}
            for relation, group in relation_groups(found, self._options.relations).items():
                members[group].append(relation)
        return members

    def _tags(self, fits: Callable[[dict[str, str]], bool]) -> Condition:
        """Select by SUC tags, in a corpus whose parts of speech or features were derived from those."""
        if not self._name("msd"):
            return _INEXPRESSIBLE
        wanted = {tag["msd"] for tag in self._suc if fits(tag)}
        others = {tag["msd"] for tag in self._suc} - wanted
        return self._equals("msd", among(wanted, others)) if wanted else _INEXPRESSIBLE

    @cached_property
    def _suc(self) -> list[dict[str, str]]:
        return fill_from_msd(pl.DataFrame({"msd": suc_tags()})).drop_nulls().to_dicts()

    def _arc(self, lemma: str, pos: str | None, head: Condition, dependent: Condition, texts: Condition) -> Condition:
        """Return the query for a word's dependents."""
        if self._name("head_word"):
            named = self._equals("head_word", f"{token_value(lemma)}_{token_value(pos) if pos else '[^_]*'}")
            fits = Condition("", "/" not in lemma and bool(pos or not self._options.exclude_pos))
            test = all_of(named, fits, dependent, texts)
            return Condition(f"[{test.cqp}]", test.exact)
        word, ref, points = all_of(head, texts).cqp, self._name("ref"), self._name("head")
        if not (ref and points and dependent.cqp):
            return Condition(f"[{word}]", exact=False)
        # CQP gives a single hit where such spans nest or start together.
        after = f"a:[{word}] []* [{dependent.cqp} & {points} = a.{ref}]"
        before = f"b:[{dependent.cqp}] []* [{word} & {ref} = b.{points}]"
        return Condition(f"({after} | {before})", exact=False)


def _may_have_prefixes(changes: Changes, counts: Counts, options: Options) -> bool:
    """Tell whether Korp's lemmas may name a historical lexicon. Included corpora have no tokens to show it."""
    if counts.settings["lexicon"]["attribute"] != "lemma":
        return False
    if options.include and changes.run.get("corpus", {}).get("language") == "swe":
        return True
    return any(shard.column("lemma").values.str.contains(LEXICON_PREFIX).any() for shard in counts.shards())
