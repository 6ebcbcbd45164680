"""`gramprof show`: one lemma's or variable's story in the terminal."""

import argparse
import unicodedata
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import polars as pl
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from sparv_gramprof.api.loading import load, load_on_use
from sparv_gramprof.api.lookup import find_variable, find_words, owners_of, rows_about
from sparv_gramprof.cli.show_variable import curve_table, variable_parts
from sparv_gramprof.cli.terminal import BAR, plain, quotation, unwrapped
from sparv_gramprof.model.changes import Changes
from sparv_gramprof.model.statuses import DATED, STATUSES
from sparv_gramprof.writers.prose.grammar import Row
from sparv_gramprof.writers.prose.numbers import counted, percent
from sparv_gramprof.writers.prose.periods import heading
from sparv_gramprof.writers.prose.senses import described_senses
from sparv_gramprof.writers.prose.story import is_trend_only, tell
from sparv_gramprof.writers.prose.variable_story import group_sentences

_MOST_OWNERS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        "lemma", metavar="LEMMA", help="a lemma, a word form or a variable; put -- before one that starts with a hyphen"
    )
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="default: this directory")
    parser.add_argument("--pos", help="the part of speech; default: the lemma's commonest one")
    parser.epilog = "DIR is a corpus directory in which Sparv has run, or the folder with scores.tsv."


def run(arguments: argparse.Namespace) -> int:
    """Print the story, the trend, the word forms and the sentences."""
    changes = load(arguments.folder, arguments.lemma)
    if arguments.pos is None and (variable := find_variable(changes.run, arguments.lemma)):
        parts, others = variable_parts(changes, variable), changes["scores"].to_dicts()
    else:
        word, *others = find_words(changes, arguments.lemma, arguments.pos).to_dicts()
        parts = chain(_as_form(arguments, word), _parts(changes, word))
    console = Console(highlight=False)
    for part in parts:
        console.print(part, crop=False)
        console.print()
    if others:
        listed = ", ".join(f"{other['pos']} ({_facts(other)})" for other in others)
        console.print(plain(f"Also, with --pos: {listed}", "dim"))
    return 0


def _facts(word: Row) -> str:
    """Give the size of a word that is not shown, and what was found about it, if anything."""
    finding = word["status"] if word["status"] in DATED else word["trend"]
    return ", ".join(filter(None, [counted(word["tokens"], "token"), finding]))


def _as_form(arguments: argparse.Namespace, word: Row) -> Iterator[Text]:
    """Name the words that have what was typed as a form, unless that is only the lemma itself."""
    typed = unicodedata.normalize("NFC", arguments.lemma).strip()
    owners = (
        owners_of(load_on_use(arguments.folder)["all_forms"], typed).filter(pl.col("lemma") != typed).head(_MOST_OWNERS)
    )
    if len(owners):
        named = (
            f"{lemma} ({', '.join(filter(None, [pos, counted(count, 'token')]))})"
            for lemma, pos, _, count in owners.rows()
        )
        yield plain(f"“{typed}” is {'also ' * (typed == word['lemma'])}a form of {', '.join(named)}.", "dim")


def _parts(changes: Changes, word: Row) -> Iterator[RenderableType]:
    story = tell(word, changes.run, described_senses(changes))
    status = word["status"] and STATUSES[word["status"]].wording
    facts = [word["pos"], status, word["trend"], None if word["score"] is None else f"score {word['score']:.3f}"]
    yield plain(word["lemma"], "bold") + plain(f"  {', '.join(filter(None, facts))}")
    yield plain(story.headline, "bold")
    for sentences, style in ((story.evidence, ""), (story.cautions, "yellow")):
        if sentences:
            yield plain(" ".join(sentences), style)
    if said := ". ".join(filter(None, [word["verdict"], word["note"]])):
        yield plain(f"Your verdict: {said}", "magenta")
    if word["group"] is not None:
        group = changes["groups"].filter(group=word["group"])["description"].item()
        yield plain(f"It is in group {word['group']}, which “gramprof similar” lists. {group}")
    if word["tokens"]:
        yield _trend(changes, word)
    if len(groups := rows_about(changes["word_curves"], word)):
        yield curve_table(groups, "value")
        yield plain(" ".join(group_sentences(groups.to_dicts(), changes.run["settings"]["by"])))
    forms = rows_about(changes["forms"], word).group_by("form", maintain_order=True).agg(pl.col("count").sum())
    if len(forms):
        yield plain(f"Forms: {', '.join(f'{form} {count:,}' for form, count in forms.rows())}")
    yield from _sentences(changes, word)
    for (sense,), lines in rows_about(changes["sense_examples"], word).group_by("sense", maintain_order=True):
        yield _quotes(f"Sense {sense}", lines)
    for query in rows_about(changes["queries"], word).to_dicts():
        yield unwrapped(f"Query ({query['side']}): {query['cqp']} {query['url'] or ''}")


def _sentences(changes: Changes, word: Row) -> Iterator[Text]:
    """Yield the sentences on each side: for the value that moved most, and for the one that moved most against it."""
    lines = rows_about(changes["examples"], word)
    if word["category"] and not is_trend_only(word):
        values = rows_about(changes["values"], word).filter(category=word["category"])
        against = (pl.col("share_before") - pl.col("share_after")) * (word["share_after"] - word["share_before"])
        counterpart = values.filter(pl.col("value") != word["value"]).sort(-against, maintain_order=True).head(1)
        others = rows_about(changes["value_examples"], word).filter(category=word["category"])
        lines = pl.concat([lines, *(others.filter(value=each) for each in (word["value"], *counterpart["value"]))])
    in_order = lines.sort(pl.col("side") == "after", maintain_order=True)
    for (side, value), group in in_order.group_by("side", "value", maintain_order=True):
        instead = "" if value in (None, word["value"]) else f", with {word['category']}={value} instead"
        yield _quotes(f"{side.capitalize()}{instead}", group)


def _quotes(heading: str, lines: pl.DataFrame) -> Text:
    return Text("\n").join([plain(f"{heading}:", "bold"), *(quotation(line, "word") for line in lines.to_dicts())])


def _trend(changes: Changes, word: Row) -> Table:
    """Return a row per period with a bar: for the share that moved most, or else for the frequency."""
    if is_trend_only(word):
        word = {**word, "category": None, "change_at": word["trend_at"]}
    profile = rows_about(changes["profiles"], word).filter(pl.col("category").eq_missing(word["category"]))
    shares = dict.fromkeys(profile["period"], 0.0)
    shares |= profile.filter(pl.col("value").eq_missing(word["value"])).select("period", "share").rows()
    frequencies = rows_about(changes["frequencies"], word).drop_nulls("count")
    breaks = {word["change_at"], *rows_about(changes["changepoints"], word)["change_at"]}
    table = Table("period", box=None, header_style="dim", pad_edge=False)
    for name in ("tokens", "per million", *([f"{word['category']}={word['value']}"] if shares else [])):
        table.add_column(plain(name), justify="right")
    highest = max(frequencies["per_million"], default=0) or 1
    for period, count, rate in frequencies.select("period", "count", "per_million").rows():
        share = [percent(shares[period]) if period in shares else ""] if shares else []
        bar = plain("█" * round(BAR * (shares.get(period, 0) if shares else rate / highest)), "cyan")
        table.add_row(
            plain(heading(period, changes.run)),
            f"{count:,}",
            f"{rate:,.1f}",
            *share,
            bar,
            "◂ change" * (period in breaks),
        )
    return table
