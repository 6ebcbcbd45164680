"""Options for `method: contextual`."""

from dataclasses import dataclass

from sparv_gramprof.config.declare import group, option, section


@dataclass(frozen=True, kw_only=True)
class EmbeddingSettings:
    """The language model, and what it reads."""

    model: str = option(
        "FacebookAI/xlm-roberta-large", "The language model: a name on the Hugging Face hub, or a folder.", file=True
    )
    layer: int | None = option(
        None,
        "The layer whose vectors are used. Without it, the middle one, or the last if the model marks the target.",
        minimum=1,
    )
    markers: tuple[str, ...] = option(
        (),
        "The two strings that the model was trained to find before and after the target. A model whose vocabulary has "
        "`<t>` and `</t>`, such as XL-LEXEME, needs no setting.",
    )
    usages: int = option(
        200,
        "Usages that are sampled of each word. The periods share them equally, but each gets at least a tenth.",
        minimum=10,
        maximum=2000,
    )
    words: int = option(
        200,
        "Without `targets`, the number of words that are examined: the findings of the default method, which take up "
        "to half of the places, and then the commonest nouns, verbs and adjectives.",
        minimum=1,
        maximum=20_000,
    )


@group
class EmbeddingOptions:
    """Meaning from a language model."""

    embeddings: EmbeddingSettings = section(EmbeddingSettings)
