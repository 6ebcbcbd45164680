"""Running a language model over usages. This module alone imports PyTorch and Transformers."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers

from sparv_gramprof.config.groups.embeddings import EmbeddingSettings
from sparv_gramprof.core.arrays import Floats, Ints
from sparv_gramprof.errors import ConfigError

_XL_LEXEME_MARKERS = ("<t>", "</t>")
_CONTEXT_WORDS = 10
_MOST_SUBWORDS = 128
_SUBWORDS_AT_ONCE = {"cpu": 1024, "mps": 4096, "cuda": 16_384}
_LEMGRAM_ENDING = re.compile(r"\.\.\w+\.\d+$")


class Usage(NamedTuple):
    """A token with the words before and after it."""

    left: str
    form: str
    lemma: str
    right: str


class Prompt(NamedTuple):
    """What the model reads, and the characters at which the target starts and ends."""

    text: str
    start: int
    end: int


class Encoder:
    """A model, loaded up to the layer that is used.

    An ordinary model reads the target as its lemma, so that its spelling and inflection do not count, and the vector is
    the mean of the target's subwords. A model that was trained with markers around the target reads the form between
    them, and the vector is the mean of all subwords, as in XL-LEXEME (Cassotti et al. 2023).

    Args:
        settings: The model, its layer and its markers.
        source: The arguments with which Transformers finds the model.
        masked: Whether to hide the target, if the model has a mask. The last layer then tells what would fit there.
    """

    def __init__(self, settings: EmbeddingSettings, source: dict[str, Any], masked: bool = False) -> None:
        # Transformers would list the weights of all the layers that are left out.
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._device, precision = _hardware()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(**source, trust_remote_code=False)
            config = transformers.AutoConfig.from_pretrained(**source, trust_remote_code=False)
            self._markers = settings.markers or _known_markers(self._tokenizer)
            self._mask = self._tokenizer.mask_token if masked else None
            self.layer = _layer(settings, config.num_hidden_layers, masked or bool(self._markers))
            config.num_hidden_layers = self.layer
            model = transformers.AutoModel.from_pretrained(
                **source, config=config, dtype=precision, trust_remote_code=False
            )
        except (OSError, ValueError, AttributeError) as error:
            raise ConfigError(
                f"sparv_gramprof.embeddings: the model '{settings.model}' cannot be loaded: {error}",
                hint="Name a text encoder that Transformers can load, with its tokenizer.",
            ) from None
        self._model = (model.get_encoder() if config.is_encoder_decoder else model).to(self._device).eval()

    def prompt(self, usage: Usage) -> Prompt:
        """Write a usage as the model reads it."""
        left, right = usage.left.split(), usage.right.split()
        if self._markers:
            target = f"{self._markers[0]} {usage.form} {self._markers[1]}"
        else:
            target = self._mask or _LEMGRAM_ENDING.sub("", usage.lemma).replace("_", " ")
            left, right = left[-_CONTEXT_WORDS:], right[:_CONTEXT_WORDS]
        start = len(" ".join([*left, ""]))
        return Prompt(" ".join([*left, target, *right]), start, start + len(target))

    def encode(self, usages: Sequence[Usage]) -> Floats:
        """Return a vector for each usage."""
        prompts = [self.prompt(usage) for usage in usages]
        encoded = self._tokenizer([prompt.text for prompt in prompts], return_offsets_mapping=True)
        inputs = list(map(self._input, prompts, encoded["input_ids"], encoded["offset_mapping"]))
        vectors = np.empty((len(usages), self._model.config.hidden_size), np.float32)
        for batch in self._batches(np.array([each.shape[1] for each in inputs])):
            subwords, is_pooled = torch.from_numpy(np.stack([inputs[row] for row in batch], axis=1)).to(self._device)
            with torch.inference_mode():
                states = self._model(input_ids=subwords).last_hidden_state.float()
                means = (states * is_pooled[..., None]).sum(dim=1) / is_pooled.sum(dim=1, keepdim=True)
            vectors[batch] = means.cpu().numpy()
        return vectors

    def _input(self, prompt: Prompt, subwords: list[int], offsets: list[tuple[int, int]]) -> Ints:
        """Return two rows: the subwords, and 1 for those that make the vector. Too many are cut around the target."""
        starts, ends = np.array(offsets).T
        is_target = (ends > prompt.start) & (starts < prompt.end)
        distance = np.where(starts == ends, 0, np.abs(np.arange(len(subwords)) - is_target.argmax()))
        kept = np.sort(np.argsort(distance, kind="stable")[:_MOST_SUBWORDS])
        pools_all = bool(self._markers) or not is_target.any()
        return np.stack([np.array(subwords), is_target | pools_all])[:, kept]

    def _batches(self, lengths: Ints) -> Iterator[Ints]:
        """Yield rows of equal length. They need no padding, so a vector does not depend on the rest of its batch."""
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            yield from np.array_split(rows, -(-len(rows) * length // _SUBWORDS_AT_ONCE[self._device]))


def _hardware() -> tuple[str, torch.dtype]:
    """Return the device, and bfloat16 if it has instructions for that. Without them, 32 bits are faster."""
    if torch.cuda.is_available():
        return "cuda", torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float32
    if torch.backends.mps.is_available():
        return "mps", torch.float32
    return "cpu", torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def _known_markers(tokenizer: Any) -> tuple[str, ...]:
    return _XL_LEXEME_MARKERS if set(_XL_LEXEME_MARKERS) <= set(tokenizer.get_added_vocab()) else ()


def _layer(settings: EmbeddingSettings, depth: int, prefers_last: bool) -> int:
    if settings.layer is None:
        return depth if prefers_last else (depth + 1) // 2
    if settings.layer > depth:
        raise ConfigError(
            f"sparv_gramprof.embeddings.layer is {settings.layer}, but '{settings.model}' has {depth} layers.",
            hint="Choose a lower one, or remove the option.",
        )
    return settings.layer
