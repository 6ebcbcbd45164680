"""Options for parsing raw text."""

from dataclasses import dataclass

from sparv_gramprof.config.declare import group, option, section


@dataclass(frozen=True, kw_only=True)
class StanzaOptions:
    """Stanza."""

    dir: str | None = option(
        None, "A Stanza resources folder. Without it, models are downloaded from Stanza's hub.", file=True
    )
    language: str | None = option(
        None, "Stanza's code for the language, such as nn. Without it, the corpus's language."
    )
    package: str = option("default", "The Stanza package, such as default_fast or the name of a treebank.")
    gpu: bool = option(True, "Parse on a GPU if there is one.")
    workers: int | None = option(
        None,
        "Processes that parse, each with its own copy of the models. Without it, one on a GPU, or else one per core "
        "up to four.",
        minimum=1,
    )
    only_targets: bool = option(True, "With `targets`, tag and parse only the sentences that can hold one.")
    max_sentence_length: int = option(200, "Longer sentences are split.", minimum=10, maximum=2000)


@group
class ParsingOptions:
    """Parsing raw text."""

    stanza: StanzaOptions = section(StanzaOptions)
