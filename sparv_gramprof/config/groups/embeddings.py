"""Options for `method: contextual`."""

from dataclasses import dataclass

from sparv_gramprof.config.declare import group, option, section

_MODEL, _MASKED_MODEL = "FacebookAI/xlm-roberta-large", "FacebookAI/xlm-roberta-base"


@dataclass(frozen=True, kw_only=True)
class EmbeddingSettings:
    """The language model, and what it reads."""

    model: str = option(_MODEL, "The language model: a name on the Hugging Face hub, or a folder.", file=True)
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
    masked_model: str | None = option(
        None,
        "The model that reads the usages of changed words again with the target hidden, to find new and lost senses. "
        f"Without it, {_MASKED_MODEL} beside the default model, and otherwise `model` itself.",
        file=True,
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

    @property
    def when_masked(self) -> "EmbeddingSettings":
        """The settings for reading usages with the target hidden."""
        model = self.masked_model or (_MASKED_MODEL if self.model == _MODEL else self.model)
        return EmbeddingSettings(model=model, markers=self.markers if model == self.model else ())


@group
class EmbeddingOptions:
    """Meaning from a language model."""

    embeddings: EmbeddingSettings = section(EmbeddingSettings)
