"""Putting the corpus's words in the terminal."""

import sys

from rich.text import Text

from sparv_gramprof.writers.prose.grammar import Row

BAR = 24
"""The length of a full bar."""
# Corpus text must not be able to steer the terminal.
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], "\N{REPLACEMENT CHARACTER}")


def tell(message: str) -> None:
    """Say something on standard error, apart from the command's results."""
    print(message, file=sys.stderr, flush=True)


def harmless(text: str) -> str:
    """Return text without control characters."""
    return text.translate(_CONTROLS)


def plain(text: str, style: str = "") -> Text:
    """Return text that is shown as it is."""
    return Text(harmless(text), style)


def quotation(line: Row, match: str) -> Text:
    """Return a sentence with the column `match` marked, its partner underlined, and the name of its text."""
    left, marked, right = (line[name] or "" for name in ("left", match, "right"))
    sentence = plain(f"{left} ") + plain(f"[{marked}]", "bold cyan") + plain(f" {right}")
    if offset := line.get("partner_offset"):
        start = len(left) + 1 + offset + 2 * (offset > 0)
        if start >= 0:
            sentence.stylize("underline", start, start + len(line["partner"]))
    opening, closing = (line["cut"] in (end, "both") for end in ("left", "right"))
    return plain("  " + "… " * opening) + sentence + plain(" …" * closing) + plain(f"  ({line['text']})", "dim")


def unwrapped(text: str) -> Text:
    """Return text that has to be copied whole, such as a query."""
    line = plain(text, "dim")
    line.no_wrap, line.overflow = True, "ignore"
    return line
