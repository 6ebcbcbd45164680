"""A small made-up English, and how it changes."""

import numpy as np
import polars as pl

from sparv_gramprof.core.arrays import Floats, Ints

FIRST_YEAR, CHANGE_YEAR, LAST_YEAR = 1800, 1860, 1919
PLANTED = {
    "lass": f"loses its plural in {CHANGE_YEAR}",
    "stab": f"turns oblique in {CHANGE_YEAR}",
    "telegraph": f"is new in {CHANGE_YEAR}",
    "harpoon": "only seems to change, because one text about whaling is told in the present tense",
    "all nouns": "grow more definite together",
}

_NOUNS = """lass stab telegraph whale sailor farmer letter garden river horse doctor window basket teacher stranger
harbour lantern meadow captain neighbour candle bridge carriage orchard widow merchant kettle mirror soldier cottage
parcel bell sister forest pedlar boat"""
_VERBS = "watch follow visit paint mention remember greet describe notice praise avoid recall sketch harpoon"
_ADJECTIVES = "old young quiet small strange poor bright distant"
_PREPOSITIONS = "with near after behind without"
_SYLLABLES = np.array([c + v for c in "bdfgklmnprstv" for v in "aeiou"])
_LASS, _STAB, _TELEGRAPH = range(3)
_ROLES = ("nsubj", "obj", "obl")


def sentences(year: Ints, style: Floats, whaling: Floats, rare: float, random: np.random.Generator) -> pl.DataFrame:
    """Return a row per word of sentences such as *The old sailor watched some horses near a bridge*.

    Args:
        year: Each sentence's year.
        style: Sentences by 3: how far its text leans to plurals, to definite nouns and to the present tense.
        whaling: How much each sentence's text is about whales, from 0 to 1.
        rare: The share of nouns drawn from an endless stock of made-up words.
        random: The source of chance.

    Returns:
        `sentence`, `slot`, `form`, `lemma`, `pos`, `feats`, `head_slot` (-1 for the root) and `deprel`.
    """
    size, late = len(year), year >= CHANGE_YEAR
    words = []

    def add(slot: int, used: np.ndarray | bool, head_slot: int, pos: str, deprel: str, **columns: pl.Expr) -> None:
        row = pl.DataFrame({"sentence": np.arange(size)}).with_columns(slot=slot, **columns, pos=pl.lit(pos))
        words.append(row.with_columns(head_slot=head_slot, deprel=pl.lit(deprel)).filter(np.broadcast_to(used, size)))

    def pick(stock: str) -> pl.Expr:
        weights = np.arange(len(stock.split()), 0, -1)
        return pl.lit(pl.Series(stock.split()).gather(random.choice(len(weights), size, p=weights / weights.sum())))

    def either(chosen: np.ndarray, yes: pl.Expr | str, no: pl.Expr | str) -> pl.Expr:
        yes, no = (pl.lit(each) if isinstance(each, str) else each for each in (yes, no))
        return pl.when(pl.Series(chosen)).then(yes).otherwise(no)

    def chance(log_odds: Floats) -> np.ndarray:
        return random.logistic(size=size) < log_odds

    present = chance(style[:, 2] - 1 + 6 * whaling)
    verb = either(random.random(size) < 0.9 * whaling, "harpoon", pick(_VERBS))
    tense = either(present, "Tense=Pres|VerbForm=Fin", "Tense=Past|VerbForm=Fin")
    for role, start, share in zip(_ROLES, (0, 4, 8), (1, 0.85, 0.6), strict=True):
        used = random.random(size) < share
        noun = _nouns(role, late, random)
        lemma = either(
            random.random(size) < rare,
            _made_up(size, random) if rare else "",
            pl.lit(pl.Series(_NOUNS.split()).gather(noun)),
        )
        own = np.sin(7.0 * noun) * 0.6 - 0.9
        plural = chance(style[:, 0] + np.where(noun == _LASS, np.where(late, -3.2, 0.6), own))
        definite = chance(style[:, 1] - 0.6 + 1.1 * (year - FIRST_YEAR) / (LAST_YEAR - FIRST_YEAR))
        article = either(definite, "the", either(plural, "some", "a"))
        feats = either(definite, "Definite=Def", "Definite=Ind") + either(plural, "|Number=Plur", "|Number=Sing")
        none, adjective = pl.lit("_"), pick(_ADJECTIVES)
        add(start, used, start + 2, "DET", "det", form=article, lemma=article, feats=none)
        add(
            start + 1,
            used & (random.random(size) < 0.3),
            start + 2,
            "ADJ",
            "amod",
            form=adjective,
            lemma=adjective,
            feats=pl.lit("Degree=Pos"),
        )
        add(start + 2, used, 3, "NOUN", role, form=either(plural, _with_s(lemma), lemma), lemma=lemma, feats=feats)
        if role == "nsubj":
            form = either(present, either(plural, verb, _with_s(verb)), verb.str.strip_suffix("e") + "ed")
            add(3, True, -1, "VERB", "root", form=form, lemma=verb, feats=tense)
        if role == "obl":
            preposition = pick(_PREPOSITIONS)
            add(7, used, 10, "ADP", "case", form=preposition, lemma=preposition, feats=none)
    add(11, True, 3, "PUNCT", "punct", form=pl.lit("."), lemma=pl.lit("."), feats=pl.lit("_"))
    table = pl.concat(words).sort("sentence", "slot")
    before_vowel = (pl.col("form") == "a") & pl.col("form").shift(-1).str.contains("^[aeiou]")
    return table.with_columns(form=pl.when(before_vowel).then(pl.lit("an")).otherwise("form"))


def _nouns(role: str, late: np.ndarray, random: np.random.Generator) -> Ints:
    number = len(_NOUNS.split())
    early = np.exp(0.4 * np.cos(np.arange(number) * (_ROLES.index(role) + 2.0))) / (1 + np.arange(number) / 20)
    later = early.copy()
    early[_TELEGRAPH] = 0
    early[_STAB], later[_STAB] = (0.3, 2.2) if role == "obl" else (1.0, 0.3)
    first, second = (random.choice(number, len(late), p=weights / weights.sum()) for weights in (early, later))
    return np.where(late, second, first)


def _made_up(size: int, random: np.random.Generator) -> pl.Expr:
    """Draw words by Zipf's law, so that the vocabulary keeps growing with the corpus."""
    rank = random.zipf(1.15, size) % len(_SYLLABLES) ** 4
    syllables = (pl.Series(_SYLLABLES).gather(rank // len(_SYLLABLES) ** place % len(_SYLLABLES)) for place in range(4))
    return pl.concat_str(map(pl.lit, syllables))


def _with_s(word: pl.Expr) -> pl.Expr:
    return word + pl.when(word.str.contains("(s|ch)$")).then(pl.lit("es")).otherwise(pl.lit("s"))
