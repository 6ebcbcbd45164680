"""Options that say what counts as one word, and which words are scored."""

from typing import Literal

from sparv_gramprof.config.declare import group, option


@group
class LemmaOptions:
    """Words."""

    targets: str | tuple[str, ...] | None = option(
        None,
        "The words to score, as a list or a file: `lemma`, `lemma_nn`, `lemma_vb`, or a lemma and a part of speech. "
        "Without it, the whole vocabulary.",
        file=True,
    )
    lemma_attribute: str = option("lemma", "The token attribute that names the word: lemma, lemgram, form or another.")
    pool_pos: bool = option(False, "Treat a lemma as one word whatever its part of speech.")
    fold_case: bool = option(False, "Lower-case lemmas and targets.")
    spelling: bool = option(True, "Learn the corpus's respellings, and count the spellings of a word as one word.")
    aliases: str | None = option(
        None,
        "A file of words to merge. Each line has a variant, then the lemma that it counts as. A line with the same "
        "word twice keeps that word from being respelled.",
        file=True,
    )
    ambiguous_lemmas: Literal["first", "joint", "skip"] = option(
        "first", "A token with several lemmas counts for the first, for all as one joint word, or for none."
    )
    multiword_lemmas: bool = option(
        False, "Count a multiword lemma (once, at its first word) rather than that word's own lemma."
    )
    exclude: str | tuple[str, ...] | None = option(None, "Words to leave out, written like `targets`.", file=True)
    exclude_pos: tuple[str, ...] = option((), "Parts of speech to leave out, such as PUNCT and PROPN.")
    min_count: int = option(20, "Fewest tokens that a word needs to be scored.", minimum=1)
    min_listed: int | None = option(
        None,
        "Fewest tokens that a word needs to be listed at all. Without it, 1, raised towards `min_count` only where "
        "the tables would pass 300,000 words or 2 million word-period pairs.",
        minimum=1,
    )

    @property
    def fewest_scored(self) -> int:
        """The fewest tokens that a word needs to have a score. A target is scored however rare it is."""
        return self.min_count if self.targets is None else 1
