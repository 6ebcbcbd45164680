"""The default method written slowly and plainly, from the equations in docs/method.md.

A profile is a list with a dict for each unit, from value to count. `periods` and `strata` have an item for each unit.
"""

from math import log, log2, sqrt

from scipy.stats import norm


def values_of(profile):
    return sorted({value for unit in profile for value, count in unit.items() if count})


def size(unit):
    return sum(unit.values())


def weighted(profile):
    return [{value: count / (1 + size(unit) / 20) for value, count in unit.items()} for unit in profile]


def total(profile, value):
    return sum(unit.get(value, 0) for unit in profile)


def where(items, chosen):
    return [item for item, is_chosen in zip(items, chosen, strict=True) if is_chosen]


def normalised(amounts):
    whole = sum(amounts.values())
    return {value: amount / whole if whole else 0 for value, amount in amounts.items()}


def steady_shares(profile, strata):
    groups = {stratum: where(weighted(profile), [each == stratum for each in strata]) for stratum in set(strata)}
    return [normalised({value: total(groups[stratum], value) for value in values_of(profile)}) for stratum in strata]


def drifting_shares(profile, others, strata):
    """`others` is the profile of the rest of the class."""
    values, x = values_of(profile), weighted(profile)
    overall = normalised({value: total(others, value) + 1 for value in values})
    c = [{value: unit.get(value, 0) + 5 * overall[value] for value in values} for unit in others]
    shares = [None] * len(profile)
    for stratum in set(strata):
        units = [u for u, each in enumerate(strata) if each == stratum]
        observed = {v: sum(x[u].get(v, 0) for u in units) for v in values}
        odds = {v: observed[v] / sum(c[u][v] for u in units) for v in values}
        for _ in range(3):
            fitted = {u: normalised({v: odds[v] * c[u][v] for v in values}) for u in units}
            expected = {v: sum(size(x[u]) * fitted[u][v] for u in units) for v in values}
            odds = {v: odds[v] * observed[v] / expected[v] if expected[v] else 0 for v in values}
        for u in units:
            shares[u] = normalised({v: odds[v] * c[u][v] for v in values})
    return shares


def statistic(profile, expected, splits):
    """Each split tells, for each unit, whether it comes before."""
    x = weighted(profile)
    tested = [v for v in values_of(profile) if total(profile, v) >= 3 and total(x, v) >= 2]
    residuals = [
        {v: (unit.get(v, 0) - size(unit) * shares[v]) / sqrt(1 + total(x, v)) for v in tested}
        for unit, shares in zip(x, expected, strict=True)
    ]
    squares = [sum(r**2 for r in unit.values()) for unit in residuals]
    result = 0
    for before in splits:
        f = sum(map(size, where(x, before))) / sum(map(size, x))
        q1 = sum(where(squares, before))
        q2 = sum(squares) - q1
        variance = (1 - f) ** 2 * q1 + f**2 * q2 + (q1 + q2) / 1000
        result += sum(total(where(residuals, before), v) ** 2 for v in tested) / variance
    return sqrt(result)


def best_split(profile, periods, min_texts=3):
    """Return the number of periods before the break, and how many splits there were to choose from."""
    x, having = weighted(profile), [period for period, unit in zip(periods, profile, strict=True) if size(unit)]
    support = {
        k: min(sum(p < k for p in having), sum(p >= k for p in having), min_texts) if k in having else 0
        for k in range(1, max(periods) + 1)
    }
    allowed = [k for k in support if support[k] == max(support.values())]

    def chi_squared(k):
        before = where(x, [period < k for period in periods])
        f = sum(map(size, before)) / sum(map(size, x))
        terms = ((total(before, v) - f * total(x, v)) ** 2 / (total(x, v) + 1) for v in values_of(profile))
        return sum(terms) / (f * (1 - f))

    return max(allowed, key=chi_squared), len(allowed)


def share(units, value):
    return total(units, value) / sum(map(size, units))


def effective_sizes(sides, value):
    """Return the independent tokens that each of two lists of units is worth."""
    sides = [[unit for unit in side if size(unit)] for side in sides]
    p = share(sides[0] + sides[1], value)
    deviations = (
        (unit.get(value, 0) - size(unit) * share(side, value)) ** 2 / size(unit) for side in sides for unit in side
    )
    pearson = sum(deviations) / (p * (1 - p)) if p < 1 else 0
    freedom = max(len(sides[0]) + len(sides[1]) - 2, 0)
    tokens = [sum(map(size, side)) for side in sides]
    mean_sizes = [sum(size(unit) ** 2 for unit in side) / n for side, n in zip(sides, tokens, strict=True)]
    capacity = max(sum(tokens) - sum(mean_sizes) - freedom, 0)
    icc = min(max((pearson - freedom + 20 * 0.05) / (capacity + 20), 0), 1)
    return [n / (1 + (m - 1) * icc) for n, m in zip(tokens, mean_sizes, strict=True)]


def divergence(first, second):
    first, second = normalised(first), normalised(second)
    terms = (side[v] * log2(2 * side[v] / (first[v] + second[v])) for side in (first, second) for v in side if side[v])
    return sum(terms) / 2


def shift_interval(sides, value):
    z, shares, ends = norm.ppf(0.975), [share(side, value) for side in sides], []
    for p, n in zip(shares, effective_sizes(sides, value), strict=True):
        ends.append([(n * p + z**2 / 2 + sign * z * sqrt(n * p * (1 - p) + z**2 / 4)) / (n + z**2) for sign in (-1, 1)])
    shift = shares[1] - shares[0]
    low = shift - sqrt((shares[1] - ends[1][0]) ** 2 + (ends[0][1] - shares[0]) ** 2)
    return low, shift + sqrt((ends[1][1] - shares[1]) ** 2 + (shares[0] - ends[0][0]) ** 2)


def least_score(sides, value):
    low, high = shift_interval(sides, value)
    middle, shift = sum(share(side, value) for side in sides) / 2, min(abs(low), abs(high)) * (low * high > 0)
    return max(sqrt(divergence(*({"it": p, "rest": 1 - p} for p in (middle - shift / 2, middle + shift / 2)))), 0.01)


def effect(profile, others, periods, strata, percent=5, margin=2):
    """Return `split`, `score`, `own_score`, and `class_shift`, `least_score` and `interval` by value."""
    split, choices = best_split(profile, periods)
    marks = [period < split for period in periods], [period >= split for period in periods]
    sides, values = [where(profile, side) for side in marks], values_of(profile)
    kept = [v for v in values if 100 * share(profile, v) > percent]
    mean = sum(
        min((1 - share(profile, v)) * sum(1 / n for n in effective_sizes(sides, v)) / (8 * log(2)), share(profile, v))
        for v in kept
    )
    chance = mean * (1 + sqrt(2 / max(len(kept) - 1, 1)) * (margin + sqrt(0.6 * log(choices))))
    drifting = drifting_shares(profile, others, strata)
    predicted = [{v: size(unit) * e[v] for v in values} for unit, e in zip(profile, drifting, strict=True)]
    expected = [{v: share(where(predicted, side), v) for v in values} for side in marks]
    observed = [{v: share(side, v) for v in kept} for side in sides]
    own = [
        {v: max(shares[v] - e[v] + (expected[0][v] + expected[1][v]) / 2, 0) for v in kept}
        for shares, e in zip(observed, expected, strict=True)
    ]
    start = {v: share(sides[0], v) for v in values}
    return {
        "split": split,
        "score": sqrt(max(divergence(*observed) - chance, 0)),
        "own_score": sqrt(max(divergence(*own) - chance, 0)),
        "class_shift": {v: min(max(start[v] + expected[1][v] - expected[0][v], 0), 1) - start[v] for v in values},
        "least_score": {v: least_score(sides, v) for v in values},
        "interval": {v: shift_interval(sides, v) for v in values},
    }
