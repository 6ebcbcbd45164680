"""Options for what the exports show."""

from sparv_gramprof.config.declare import group, option


@group
class OutputOptions:
    """Exports."""

    sentences: bool = option(
        True, "Quote the corpus's sentences in the exports. Off by default in a corpus with `korp.protected`."
    )
    examples: int = option(
        3, "Example sentences per word from before the change, and from after.", minimum=0, maximum=100
    )
    review: str | None = option(
        None,
        "Your own table of `lemma pos verdict note`. No run changes it. Its verdicts are shown in the report and in "
        "`scores`, and `gramprof explore` writes to it.",
        file=True,
    )
    report_words: int = option(
        20_000,
        "Most words in the report and the workbook. Findings come first, then the most frequent words.",
        minimum=1,
        maximum=200_000,
    )
