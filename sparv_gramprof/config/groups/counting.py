"""Options for how much of the sources is analysed."""

from sparv_gramprof.config.declare import group, option


@group
class CountingOptions:
    """Large corpora."""

    skim: bool | None = option(
        None,
        "With `targets`, analyse only the CoNLL-U sentences that can hold one, and every 32nd for the word classes. "
        "The targets' counts stay exact. Without it, on for at most 500 targets in more than 500 MB, unless "
        "`labels` is `test`, which needs all of the text.",
    )
