"""Loading Stanza's models, once in each process."""

import gc
import os
import warnings
from contextlib import ExitStack, redirect_stderr
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from io import StringIO
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, Self

from filelock import FileLock

from sparv_gramprof.config.groups.parsing import StanzaOptions
from sparv_gramprof.core.file_digests import content_digests, read_record
from sparv_gramprof.core.files import digest, user_path
from sparv_gramprof.errors import ConfigError, suggest

_PROCESSORS = ("tokenize", "pos", "lemma", "depparse")
_CPU_BATCH_TOKENS = 1_000
_CACHE_FORMAT = 1
_WRONG_LAYOUT = (KeyError, TypeError, AttributeError, UnpicklingError)
"""What Stanza raises when `resources.json` or a model is not laid out as its own version writes them."""


@dataclass(frozen=True)
class Models:
    """The models to parse with, and the threads that each process gives them."""

    language: str
    options: StanzaOptions
    threads: int = 1

    @classmethod
    def of(cls, language: str, options: StanzaOptions) -> Self:
        """Choose models, given Stanza's code for the corpus's language."""
        language = options.language or language
        if language == "und":
            hint = "Set metadata.language to its ISO 639-3 code, such as eng, deu or lat."
            raise ConfigError("Stanza needs to know the language of the texts.", hint=hint)
        if options.dir:
            resources = _resources(options.dir)
            if language not in resources:
                raise ConfigError(
                    f"sparv_gramprof.stanza.dir: {options.dir} has no models for the language '{language}'.",
                    hint=f"Check metadata.language, or set stanza.language. {suggest(language, resources)}",
                )
            language = resources[language].get("alias", language)
        return cls(language, options)

    def identity(self, cache: Path) -> str:
        """Return a digest of all that a parse depends on, besides the text."""
        parts: list[Any] = [_CACHE_FORMAT, version("stanza"), self.language, self.options.package]
        parts.append(self.options.max_sentence_length)
        if self.options.dir:
            folder = user_path(self.options.dir) / self.language
            paths = sorted(path for name in (*_PROCESSORS, "mwt") for path in folder.glob(f"{name}/*.pt"))
            package = _resources(self.options.dir)[self.language].get("packages", {}).get(self.options.package)
            parts += [package, content_digests(paths, cache / "models.json")]
        return digest(parts)


def _resources(folder: str) -> dict[str, Any]:
    if not (resources := read_record(user_path(folder) / "resources.json")):
        raise ConfigError(
            f"sparv_gramprof.stanza.dir: {folder} has no readable resources.json.",
            hint="Name the folder that stanza.download() wrote, or remove the setting to download the models.",
        )
    return resources


@cache
def processors(models: Models) -> dict[str, Any]:
    """Return Stanza's processors by name. `mwt` is among them if the language has multiword tokens."""
    # Threads that spin while they wait make torch many times slower when other jobs share the cores.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    import stanza
    import torch
    from stanza.resources.common import DEFAULT_MODEL_DIR

    warnings.filterwarnings("ignore", module="torch|stanza")
    options = models.options
    folder = user_path(options.dir or DEFAULT_MODEL_DIR)
    try:
        with ExitStack() as stack:
            if not options.dir:  # One worker downloads while the others wait.
                stack.enter_context(FileLock(folder / ".download.lock"))
            stack.enter_context(redirect_stderr(StringIO()))
            pipeline = stanza.Pipeline(
                models.language,
                dir=str(folder),
                package=options.package,
                processors=",".join(_PROCESSORS),
                download_method=None if options.dir else "reuse_resources",
                use_gpu=None if options.gpu else False,  # None takes a GPU if there is one.
                logging_level="ERROR",
            )
    except Exception as error:  # Stanza, torch and requests each have their own.
        if isinstance(error, _WRONG_LAYOUT) or "values to unpack" in str(error):
            raise _other_version(models.language, folder, error) from None
        raise ConfigError(
            f"Stanza's models for '{models.language}' could not be loaded from {folder}: {error}",
            hint="Check stanza.language and stanza.package. Without a connection to Stanza's hub, run "
            "stanza.download() elsewhere, copy its folder here and name it in sparv_gramprof.stanza.dir.",
        ) from None
    if missing := [name for name in _PROCESSORS if name not in pipeline.processors]:
        raise ConfigError(
            f"The Stanza package '{options.package}' for '{models.language}' has no model for {', '.join(missing)}.",
            hint="Choose another with sparv_gramprof.stanza.package.",
        )
    torch.set_num_threads(models.threads)
    if str(pipeline.device) == "cpu":  # The parser's work grows with the square of a batch's longest sentence.
        pipeline.processors["depparse"].config["batch_size"] = _CPU_BATCH_TOKENS
    _remember_tags(pipeline.processors)
    # Stanza makes several objects per character, and each full collection would walk all of torch.
    gc.freeze()
    gc.set_threshold(100_000)
    return pipeline.processors


def _other_version(language: str, folder: Path, error: Exception) -> ConfigError:
    installed = version("stanza")
    return ConfigError(
        f"The models in {folder} are for another version of Stanza than {installed}, which Sparv uses, or they are "
        f"damaged ({type(error).__name__}: {error}).",
        hint=f"Fetch them into an empty folder with Stanza {installed}, and name that in sparv_gramprof.stanza.dir:\n"
        f"  pip install stanza=={installed}\n"
        f"  python -c \"import stanza; stanza.download('{language}', 'stanza-{installed}')\"",
    )


def _remember_tags(steps: dict[str, Any]) -> None:
    """Cache the coding of feature bundles, which Stanza works out anew for each token."""
    for vocab in (steps[step].vocab[name] for step in ("pos", "depparse") for name in ("feats", "xpos")):
        if isinstance(vocab.unit2id("_"), list):
            decode = cache(vocab.id2unit)
            vocab.unit2id, vocab.id2unit = cache(vocab.unit2id), lambda ids, decode=decode: decode(tuple(ids))


def as_document(sentences: list[list[dict[str, str]]]) -> Any:
    """Return a Stanza document, given the fields of each sentence's words."""
    from stanza import Document

    return Document([[{"id": ref, **word} for ref, word in enumerate(words, 1)] for words in sentences])
