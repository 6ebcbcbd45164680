"""The methods paragraph of an article, for the settings of one run, and the works that it cites."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

import polars as pl

from sparv_gramprof.model.changes import Changes
from sparv_gramprof.writers.prose.glossary import units
from sparv_gramprof.writers.prose.grammar import tokens_in_texts
from sparv_gramprof.writers.prose.numbers import counted
from sparv_gramprof.writers.prose.periods import heading, span

Settings = Mapping[str, Any]

_CITED = {
    "gramprof": "sparv-gramprof",
    "sparv": "(Språkbanken Text)",
    "giulianelli2021": "(Giulianelli, Kutuzov and Pivovarova 2021)",
    "benjamini1995": "(Benjamini and Hochberg 1995)",
    "genovese2006": "(Genovese, Roeder and Wasserman 2006)",
    "truong2020": "(Truong, Oudre and Vayatis 2020)",
}
"""How the paragraph names each entry of `references.bib`."""
_FAMILIES = {
    "morphology": "its morphological features",
    "syntax": "its dependency relation",
    "dependent": "the relations of its dependents",
    "form": "its forms within each cell of the paradigm",
    "crossed": "crossed morphological categories",
    "construction": "its constructions (preposition, argument frame and position)",
    "function": "the function words in its dependency slots",
    "filler": "the words that fill its dependency slots",
}
_DISTANCES = {
    "corrected": "the Jensen–Shannon distance, less what sampling alone would give",
    "cosine": "the cosine distance",
    "jsd": "the Jensen–Shannon distance",
    "divergence": "the Jensen–Shannon divergence",
}
_WITHIN_FAMILY = {"max": "highest", "mean": "mean", "high_mean": "mean above 0.5"}
_OF_FAMILIES = {"average": "average", "max": "maximum", "squares": "sum of the squares"}
_COMPARED = {
    "first_last": "The first period was compared with the last.",
    "consecutive": "Each period was compared with the next.",
    "reference": "Each period was compared with a reference period.",
}
_MOST_NAMED = 4


@dataclass(frozen=True)
class Citation:
    """A `paragraph` on how results were made, and the `bibtex` of the works that it cites."""

    paragraph: str
    bibtex: str

    def __str__(self) -> str:
        return f"{self.paragraph}\n\n{self.bibtex}"


def cite(changes: Changes) -> Citation:
    """Describe how some results were made, for the methods section of an article."""
    run, settings = changes.run, changes.run["settings"]
    version = run["versions"]["sparv-gramprof"]
    host = f", a plugin for Sparv {_CITED['sparv']}" if "corpus" in run else ""
    sentences = [
        f"We used grammatical profiling {_CITED['giulianelli2021']} as implemented in sparv-gramprof {version}{host}.",
        *_corpus(changes),
        *_words(changes),
        *(_embeddings(settings) if settings["method"] == "contextual" else _profiles(settings)),
        *(_test(changes) if settings["labels"] == "test" else [_ranking(settings)]),
        *_variables(changes),
        f"The random seed was {run['seed']}, and the signature of the settings is {run['signature']}.",
    ]
    paragraph = " ".join(sentences)
    library = Template(Path(__file__).with_name("references.bib").read_text(encoding="utf-8")).substitute(
        version=version
    )
    entries = {re.split("[{,]", entry)[1]: entry for entry in library.strip().split("\n\n")}
    return Citation(paragraph, "\n\n".join(entries[key] for key, name in _CITED.items() if name in paragraph))


def _corpus(changes: Changes) -> Iterator[str]:
    run, settings, periods = changes.run, changes.run["settings"], changes["periods"].filter(pl.col("tokens") > 0)
    size = tokens_in_texts(int(periods["tokens"].sum()), int(periods["texts"].sum()), run)
    names = periods["period"].to_list()
    if len(names) <= _MOST_NAMED or not run["axis_is_time"]:
        extent = _listed(heading(name, run) for name in names)
    else:
        extent = span((names[0], names[-1]), run)
    division = counted(len(names), "period") if run["axis_is_time"] else f"{len(names):,} groups by {run['axis']}"
    yield f"The material was {size}, in {division} ({extent})."
    for row in run["left_out"]["reasons"]:
        yield f"We left out {counted(row['texts'], 'text')} with {counted(row['tokens'], 'token')} ({row['reason']})."
    if len(names) > 2 and settings["compare"] == "reference" and settings["reference"] is not None:
        yield f"Each period was compared with {settings['reference']}."
    elif len(names) > 2 and settings["compare"] in _COMPARED:
        yield _COMPARED[settings["compare"]]
    elif len(names) > len(run["compared"]):
        yield _COMPARED["first_last"]


def _words(changes: Changes) -> Iterator[str]:
    settings, scores, respelled = changes.run["settings"], changes["scores"], changes["respelled"]
    named = "word form" if settings["lemma_attribute"] == "form" else settings["lemma_attribute"]
    parts = "whatever its part of speech" if settings["pool_pos"] else "with its part of speech"
    if settings["targets"] is None:
        scored = f"We scored the {counted(scores['score'].count(), 'word')} that could be compared"
        scored += f" and had at least {settings['min_count']:,} tokens" * (settings["min_count"] > 1)
        yield f"A word was a {named}{' in lower case' * settings['fold_case']}, {parts}. {scored}."
        judged = counted(int(scores["status"].ne_missing("too_rare").sum()), "word")
        yield f"There was enough evidence to judge {judged}."
    else:
        yield f"We studied {counted(len(scores), 'target word')}, identified by {named}."
    if excluded := [*settings["exclude_pos"], *["a list of words"] * (settings["exclude"] is not None)]:
        yield f"We excluded {_listed(excluded)}."
    if settings["aliases"]:
        yield "Variants of lemmas were merged by a list."
    if len(respelled):
        yield "We learned respellings from the corpus, and counted the old forms under the newer spelling."


def _profiles(settings: Settings) -> Iterator[str]:
    families = [*settings["families"], *settings["attributes"], *["crossed"] * bool(settings["crossed"])]
    families = [settings["combine"]] if settings["combine"] in _FAMILIES else list(dict.fromkeys(families))
    described = [_FAMILIES.get(family, f"its attribute {family}") for family in families]
    yield f"A word's profile was the distribution of {_listed(described)}."
    if "morphology" in families and settings["morphology"] != "categories":
        kind = "whole bundles" if settings["morphology"] == "bundles" else "single features"
        yield f"Morphology was one vector of {kind}."
    if settings["relations"] != "full":
        yield (
            "Relations were counted without subtypes."
            if settings["relations"] == "universal"
            else "Relations were grouped."
        )
    if settings["categories"]:
        yield f"Only {_listed(settings['categories'])} entered the profiles."
    if settings["exclude_categories"]:
        yield f"We left {_listed(settings['exclude_categories'])} out of the profiles."
    rare = f", without the values that had {settings['filter']:g}% of a category or less" * (settings["filter"] > 0)
    yield f"Each category was scored by {_DISTANCES[settings['distance']]}{rare}."
    if "filler" in families and settings["filler_score"] == "overlap":
        yield "Fillers were scored instead by the overlap of equal samples from all slots."
    within = f"the {_WITHIN_FAMILY[settings['combine_categories']]} of its categories' scores"
    if len(families) > 1:
        yield f"Each kind of evidence got {within}, and a word got the {_OF_FAMILIES[settings['combine']]} of these."
    else:
        yield f"The word's score was {within}."


def _embeddings(settings: Settings) -> Iterator[str]:
    layer = "middle layer" if settings["embeddings.layer"] is None else f"layer {settings['embeddings.layer']}"
    yield (
        f"A sample of each scored word's usages, shared equally among the periods, was embedded with the {layer} of "
        f"{settings['embeddings.model']}, and standardised against a background from the same corpus."
    )
    yield (
        "The score was the mean cosine distance between a usage before and a usage after the strongest break, plus the "
        "distance between the two sides' mean vectors. Grammatical profiles served to describe the change."
    )


def _test(changes: Changes) -> Iterator[str]:
    run, settings = changes.run, changes.run["settings"]
    strata = f" within each {_listed(settings['strata'])}" if settings["strata"] else ""
    yield f"Change was tested by permuting {units(run['unit'])} between the periods{strata}."
    if run["unit"] not in ("text", "block", "token") and settings["unit"] is None:
        yield run["unit_reason"]
    if run["unit"] in ("block", "token"):
        yield "Such a test shows that these texts differ, and does not generalise to the language."
    by_grammar = settings["method"] != "contextual"
    is_weighted = by_grammar and settings["targets"] is None
    weights = f", with p values weighted by each word's sample size {_CITED['genovese2006']}" * is_weighted
    yield (
        f"A word counted as changed at a false discovery rate of {settings['alpha'] * 100:g}% "
        f"{_CITED['benjamini1995']}{weights}."
    )
    if by_grammar and settings["compare"] == "all" and len(run["compared"]) > 2:
        yield (
            "A change was dated to the split of the periods with the largest χ², and further breaks were sought by "
            f"binary segmentation {_CITED['truong2020']}."
        )
    if artefacts := (changes["scores"]["status"] == "artefact").sum():
        yield (
            f"Automatic checks set aside {counted(int(artefacts), 'word')} as artefacts of spelling, annotation or "
            "the choice of texts."
        )
    if changes["scores"]["trend_p"].count():
        yield "Trends in frequency were tested by permuting the same units, with a false discovery rate of their own."


def _ranking(settings: Settings) -> str:
    where = "the ranking of every kind of evidence" if settings["combine"] == "average" else "the ranking"
    if settings["labels"] == "top":
        rule = f"were in the top {settings['top_share'] * 100:g}% of {where}"
    else:
        rule = f"lay above a change point in {where} {_CITED['truong2020']}"
    return f"Words were labelled as changed if they {rule}, and were not tested against chance."


def _variables(changes: Changes) -> Iterator[str]:
    if names := [f"“{name}”" for name in changes.run.get("variables", {})]:
        subject = f"the variable{'s' * (len(names) > 1)} {_listed(names)}"
        if changes["variables"]["rate"].count():
            yield (
                f"For {subject}, we fitted logistic curves to the texts' dates by beta-binomial regression, with "
                "cluster-robust 95% intervals."
            )
        else:
            yield f"We also counted {subject}."


def _listed(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last
