"""Finding the rules of a corpus's spelling.

A rule is a substitution of letters whose pairs of forms avoid each other's texts, and all divide the texts alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import bdtrc

from sparv_gramprof.core.arrays import Bools, Floats, Ints, ratio
from sparv_gramprof.spelling.substitutions import END, Rule, shared_start
from sparv_gramprof.spelling.usage import Usage

DATED_Z = 3.0
"""A `decline` this clear is taken for a change over time."""
_LEAST_PRECISION, _FEWEST_STEMS, _STEM_LETTERS = 0.4, 3, 4
_FAILURE_COST = 0.5
_ALPHA = 0.05
_LEAST_AGREEMENT = 0.3
_HABIT = 0.15
_MOST_RULES = 150
_ENDING_SHARE = 0.6
_FIELDS = list(Rule._fields)


@dataclass(frozen=True)
class Learned:
    """A rule and its evidence.

    Attributes:
        name: What the tables call it.
        kind: `spelling`, `ending` for a change of inflection, or `word` for the respelling of a single word.
        rule: The substitution.
        precision: The share of the pairs that fit it which look respelled.
        old_share: For each text, the share of those pairs that it spells in the old way.
    """

    name: str
    kind: str
    rule: Rule
    precision: float
    old_share: Floats


def learn_rules(usage: Usage, pairs: pl.DataFrame) -> list[Learned]:
    """Return the rules, given the result of `judged_pairs`.

    They are taken greedily, by the pairs that they newly explain, less half of those that they get wrong.
    """
    first, second, avoiding = (pairs[name].to_numpy() for name in ("first", "second", "avoiding"))
    stem = usage.forms.gather(second).str.head(_STEM_LETTERS).rank("dense").to_numpy()
    candidates = _candidates(pairs)
    fitting = candidates.select("pairs").with_row_index("candidate").explode("pairs").drop_nulls()
    candidate, pair = fitting["candidate"].to_numpy(), fitting["pairs"].to_numpy()
    failures = np.bincount(candidate, ~avoiding[pair], len(candidates))
    unexplained, is_open = avoiding.copy(), np.ones(len(candidates), bool)
    learned: list[Learned] = []
    while len(learned) < _MOST_RULES:
        gain = np.bincount(candidate, unexplained[pair], len(candidates))
        is_open &= (gain >= _FEWEST_STEMS) & (gain >= _LEAST_PRECISION * (gain + failures))
        if not is_open.any():
            break
        best = int(np.argmax(np.where(is_open, gain - _FAILURE_COST * failures, -np.inf)))
        is_open[best] = False
        evidence = pair[(candidate == best) & avoiding[pair]]
        evidence = evidence[_agree(usage, first[evidence], second[evidence])]
        explained = evidence[unexplained[evidence]]
        precision = len(explained) / (gain[best] + failures[best])
        if precision < _LEAST_PRECISION or len(set(stem[explained])) < _FEWEST_STEMS:
            continue
        old_share = share_of_old(usage, first[evidence], second[evidence])
        if _leads_forward(usage, first[evidence], second[evidence], old_share, learned):
            rule = Rule(*candidates.select(_FIELDS).row(best))
            kind = "ending" if _is_ending(usage, rule, pairs) else "spelling"
            rule = rule._replace(right=END) if kind == "ending" and not rule.right else rule
            learned.append(Learned(rule.name, kind, rule, float(precision), old_share))
            # `lif → liv` leaves nothing for `lif → liva`, `lifva → liv` or `lik → lif` to explain.
            joined = np.concatenate([first[explained], second[explained]])
            unexplained[np.isin(first, first[explained]) | np.isin(second, joined)] = False
    return learned


def _candidates(pairs: pl.DataFrame) -> pl.DataFrame:
    """Return the rules, with every choice of context, whose `pairs` are avoiding too often for chance.

    The test is binomial, with Bonferroni's correction for the number of rules.
    """
    avoiding = pl.col("avoiding")
    chance = (pairs["avoiding"].sum() + 1) / (len(pairs) + 1000)
    numbered = pairs.with_row_index("pairs").filter(avoiding.sum().over("old", "new") >= _FEWEST_STEMS)
    blanks: tuple[list[str], ...] = ([], ["left"], ["right"], ["left", "right"])
    rules = pl.concat(numbered.with_columns(**dict.fromkeys(blank, pl.lit(""))) for blank in blanks)
    rules = rules.filter(pl.col("left") + pl.col("old") + pl.col("right") != "")
    rules = rules.group_by(_FIELDS).agg("pairs", fits=pl.len(), hits=avoiding.sum())
    rules = rules.filter(pl.col("hits") >= _FEWEST_STEMS)
    hits, fits = (rules[name].to_numpy().astype(np.int64) for name in ("hits", "fits"))
    rules = rules.filter(bdtrc(hits - 1, fits, chance) * len(rules) <= _ALPHA)
    # Of two rules that do equally well, the one with less context wins, since it also covers rarer words.
    return rules.sort((pl.col("left") + pl.col("right")).str.len_chars(), *_FIELDS)


def _agree(usage: Usage, old: Ints, new: Ints) -> Bools:
    """Tell which pairs have their old form in the texts where the other pairs have theirs."""
    olds, news = usage.votes(old, new)
    other_olds, other_news = olds.sum(axis=0) - olds, news.sum(axis=0) - news
    has_others = other_olds + other_news > 0.5
    share = ratio(other_olds, other_olds + other_news)
    with_old, with_new = (
        ratio((votes * share).sum(axis=1), (votes * has_others).sum(axis=1)) for votes in (olds, news)
    )
    return with_old - with_new >= _LEAST_AGREEMENT


def share_of_old(usage: Usage, old: Ints, new: Ints) -> Floats:
    """Return each text's share of old spellings. One with few of the words is taken to spell as its contemporaries."""
    olds, news = (votes.sum(axis=0) for votes in usage.votes(old, new))
    nearness = np.exp(-10 * np.abs(usage.time[:, None] - usage.time))
    contemporary = (nearness @ olds) / (nearness @ (olds + news))
    return (olds + 0.5 * contemporary) / (olds + news + 0.5)


def _leads_forward(usage: Usage, old: Ints, new: Ints, old_share: Floats, learned: Sequence[Learned]) -> bool:
    """Tell whether a rule, and not its reverse, leads from the older spelling to the newer.

    The dates decide if they can. They cannot where early works come in modern editions. The habit of a few texts then
    gives way to the spelling of the many. Failing that, two other signs are weighed with the dates: the tagger knows
    the new spelling better, and a text that is old by one rule is old by the others.
    """
    by_date = decline(old_share, usage.time)
    if abs(by_date) >= DATED_Z:
        return by_date > 0
    if not _HABIT < old_share.mean() < 1 - _HABIT:
        return bool(old_share.mean() < _HABIT)
    spellings = [column.gather(rows) for column in (usage.forms, usage.lemmas) for rows in (old, new)]
    by_lemma = np.mean([_lemma_vote(*pair) for pair in zip(*spellings, strict=True)])
    by_others = _correlation(old_share, np.mean([each.old_share for each in learned], axis=0)) if learned else 0
    return bool(by_date / DATED_Z + 1.5 * by_lemma + by_others > 0)


def decline(share: Floats, time: Floats) -> float:
    """Return how clearly a share falls over time: z = -r * sqrt(n - 1), for their correlation r over n texts."""
    return -_correlation(share, time) * float(np.sqrt(len(time) - 1))


def _lemma_vote(old: str, new: str, old_lemma: str, new_lemma: str) -> int:
    """Return 1 if the lemmas suggest that the tagger knows the new form better, -1 if the old, and otherwise 0."""
    if old_lemma == new_lemma:
        old_fit, new_fit = (shared_start(form, new_lemma.lower()) for form in (old, new))
        return int(np.sign(new_fit - old_fit))
    # A tagger that does not know a form gives it as its own lemma.
    return (old_lemma.lower() == old) - (new_lemma.lower() == new)


def _correlation(first: Floats, second: Floats) -> float:
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(first) and np.ptp(second) else 0.0


def _is_ending(usage: Usage, rule: Rule, pairs: pl.DataFrame) -> bool:
    """Tell whether a substitution is found at the ends of words only, in inflected forms of one part of speech."""
    alike = pairs.filter("avoiding", pl.col("old") == rule.old, pl.col("new") == rule.new)
    old, new = (usage.words[alike[name].to_numpy()] for name in ("first", "second"))
    is_inflected = (new["lemma"] != new["form"]) | (new["lemma"] == old["lemma"])
    signs = (alike["right"] == END).sum(), is_inflected.sum(), new["pos"].unique_counts().to_numpy().max()
    return bool(min(signs) >= _ENDING_SHARE * len(alike))
