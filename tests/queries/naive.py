"""Random sentences and queries, each query as text and as a slow but obvious matcher that shares no code with ours."""

import re
from itertools import permutations

import polars as pl

from sparv_gramprof.model.shards import Shard
from sparv_gramprof.queries.tokens import Tokens

VALUES = {
    "word": ["a", "A", "b", "ab", "å", "Å"],
    "lemma": ["a", "b", "c"],
    "pos": ["NOUN", "VERB"],
    "feats": ["_", "Case=Nom", "Case=Acc|Number=Plur", "Number=Sing"],
    "deprel": ["obj", "obl", "obl:tmod"],
}


def corpus(random, size):
    sentences = []
    for _ in range(size):
        words = [{name: random.choice(VALUES[name]) for name in VALUES} for _ in range(random.randint(1, 7))]
        order = random.sample(range(len(words)), len(words))
        for place, row in enumerate(order):
            words[row] |= {"head": random.choice(order[:place])} if place else {"head": None, "deprel": "root"}
        sentences.append(words)
    return sentences


def coded(sentences):
    rows = [
        word | {"sentence": number, "head": 0 if word.get("head") is None else word["head"] + 1}
        for number, words in enumerate(sentences)
        for word in words
    ]
    return Tokens(Shard.of(pl.DataFrame(rows).rename({"word": "form"})))


def cqp_test(random, depth=2):
    kind = random.choice(["=", "=", "!=", "contains", *["&", "|", "!"] * bool(depth)])
    if kind in "&|!":
        (one, first), (other, second) = cqp_test(random, depth - 1), cqp_test(random, depth - 1)
        if kind == "!":
            return f"!({one})", lambda word: not first(word)
        return f"({one} {kind} {other})", lambda word: (all if kind == "&" else any)([first(word), second(word)])
    if kind == "contains":
        member = random.choice(["Case=Nom", "Number=.*", "Case", ".*=Plur"])
        return f'feats contains "{member}"', lambda word: any(re.fullmatch(member, f) for f in word["feats"].split("|"))
    name = random.choice(["word", "word", "lemma", "pos", "deprel"])
    pattern, flag = random.choice([*VALUES[name], "a|b", "a.*", ".", "ob[jl]"]), random.choice(["", "%c"])
    return (
        f'{name}{kind}"{pattern}"{flag}',
        lambda word: bool(re.fullmatch(pattern, word[name], re.I if flag else 0)) == (kind == "="),
    )


def cqp_sequence(random, depth=2):
    """Return the text, and a function that gives the ends of its matches in a sentence from one start."""
    kind = random.choice(["token", "token", "any", *["series", "series", "choice", "repeat"] * bool(depth)])
    if kind in ("token", "any"):
        text, test = cqp_test(random) if kind == "token" else ("", lambda word: True)
        return f"[{text}]", lambda words, at: {at + 1} if at < len(words) and test(words[at]) else set()
    (one, first), (other, second) = cqp_sequence(random, depth - 1), cqp_sequence(random, depth - 1)
    if kind == "series":
        return f"{one} {other}", lambda words, at: {end for middle in first(words, at) for end in second(words, middle)}
    if kind == "choice":
        return f"({one} | {other})", lambda words, at: first(words, at) | second(words, at)
    written, fewest, most = random.choice([("?", 0, 1), ("{2}", 2, 2), ("{0,2}", 0, 2), ("{1,3}", 1, 3)])

    def ends(words, at, times=0):
        further = [ends(words, middle, times + 1) for middle in first(words, at)] if times < most else []
        return set().union({at} if times >= fewest else (), *further)

    return f"({one}){written}", ends


def cqp_query(random):
    """Return a query with a required token, and a function that lists its (first, last) tokens in a corpus."""
    (one, before), (other, after), (text, test) = cqp_sequence(random), cqp_sequence(random), cqp_test(random)

    def spans(sentences):
        offset, found = 0, {}
        for words in sentences:
            for start in range(len(words)):
                middles = [at + 1 for at in before(words, start) if at < len(words) and test(words[at])]
                if ends := [end for at in middles for end in after(words, at)]:
                    found.setdefault(offset + min(ends) - 1, offset + start)
            offset += len(words)
        return sorted((first, last) for last, first in found.items())

    return f"{one} [{text}] {other}", spans


def features(word):
    own = dict(feature.split("=") for feature in word["feats"].split("|") if feature != "_")
    return own | {"upos": word["pos"], "form": word["word"], "lemma": word["lemma"]}


NODES = {
    "[]": lambda has: True,
    "[upos=VERB]": lambda has: has["upos"] == "VERB",
    "[lemma=a|b, upos=NOUN]": lambda has: has["lemma"] != "c" and has["upos"] == "NOUN",
    "[Case<>Nom]": lambda has: has.get("Case") == "Acc",
    "[Number]": lambda has: "Number" in has,
    "[!Case]": lambda has: "Case" not in has,
    '[form="å"]|[Number=Plur]': lambda has: has["form"] == "å" or has.get("Number") == "Plur",
    r'[form=re"a\|ab"]': lambda has: has["form"] in ("a", "ab"),
    "[form=/a.*/i]": lambda has: has["form"][0] in "aA",
}
EDGES = {
    "->": lambda relation: True,
    "-[obl]->": lambda relation: relation == "obl",
    "-[obj|obl:tmod]->": lambda relation: relation in ("obj", "obl:tmod"),
    "-[^obj]->": lambda relation: relation != "obj",
    "-[1=obl]->": lambda relation: relation.startswith("obl"),
}
ORDERS = {"<": lambda gap: gap == 1, "<<": lambda gap: gap > 0, ">>": lambda gap: gap < 0}


def grew_clause(random, names):
    x, y = random.sample(names, 2) if len(names) > 1 else names * 2
    kind = random.choice(["node", "governs", *["edge", "edge", "order"] * (x != y)])
    node, edge, order = (random.choice(list(each)) for each in (NODES, EDGES, ORDERS))

    def is_edge(word, head):
        return word["head"] == head and EDGES[edge](word["deprel"])

    return {
        "node": (f"{x} {node}", lambda words, at: NODES[node](features(words[at[x]]))),
        "governs": (f"{x} {edge} *", lambda words, at: any(is_edge(word, at[x]) for word in words)),
        "edge": (f"{x} {edge} {y}", lambda words, at: is_edge(words[at[y]], at[x])),
        "order": (f"{x} {order} {y}", lambda words, at: ORDERS[order](at[y] - at[x])),
    }[kind]


def grew_item(random, known, new):
    """Return an item's text, and a function that lists the ways in which it extends a match."""
    clauses = [grew_clause(random, known + new) for _ in range(random.randint(1, 3))]

    def extensions(words, at):
        free = [row for row in range(len(words)) if row not in at.values()]
        tried = (at | dict(zip(new, rows, strict=True)) for rows in permutations(free, len(new)))
        return [each for each in tried if all(holds(words, each) for _, holds in clauses)]

    return "{ " + "; ".join([*(f"{name} []" for name in new), *(text for text, _ in clauses)]) + " }", extensions


def grew_request(random, known, new):
    text, extensions = grew_item(random, known, new)
    kinds = random.choices(["with", "without"], k=random.randint(0, 2))
    filters = [(kind, *grew_item(random, known + new, ["X"] * random.randint(0, 1))) for kind in kinds]

    def matches(words, at):
        found = extensions(words, at)
        return [each for each in found if all(bool(fit(words, each)) == (kind == "with") for kind, _, fit in filters)]

    return " ".join([f"pattern {text}", *(f"{kind} {item}" for kind, item, _ in filters)]), matches
