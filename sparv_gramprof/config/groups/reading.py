"""Options for reading VRT and XML."""

from typing import Any

from sparv_gramprof.config.declare import group, option


@group
class ReadingOptions:
    """VRT and XML."""

    columns: tuple[str, ...] = option(
        (), "The columns of VRT files that have no `#vrt positional-attributes` header, such as [word, lemma, msd]."
    )
    token_attributes: dict[str, Any] | None = option(
        None,
        "Your own names for token attributes: a mapping from form, lemma, pos, msd, feats, ref, head or deprel to "
        "the column or XML attribute that holds it.",
    )
    text_element: str | None = option(
        None, "The element that is one text. Without it: `text`, else the innermost one with an id, a name or a date."
    )
    sentence_element: str | None = option(None, "The element that is one sentence. Without it: sentence, s or sent.")
    token_element: str | None = option(None, "The XML element that is one token. Without it: token or w.")
