"""Options for Korp and for collections of corpora."""

import glob
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sparv_gramprof.config.declare import group, option, section
from sparv_gramprof.core.files import user_path
from sparv_gramprof.errors import ConfigError

CONFIG = "config.yaml"
COUNTS = Path("export", "sparv_gramprof", "counts")
"""Where a corpus directory has its counts."""


@dataclass(frozen=True, kw_only=True)
class KorpSite:
    """How the corpus appears in Korp."""

    url: str | None = option(None, "The address of a Korp that has the corpus. Findings then link to their hits.")
    corpora: tuple[str, ...] = option((), "The corpora that links search. Without it, those that were scored.")
    attributes: dict[str, Any] | None = option(
        None, "The names that token and text attributes have in Korp, such as `{lemma: baseform, date: text_year}`."
    )
    scores: str | None = option(
        None, "A collection's `scores.tsv`, to put on the tokens instead of this corpus's own scores.", file=True
    )
    protected: bool = option(
        False,
        "Serve the results only to users whom Korp authorises, and turn `sentences` off unless it is set. On in a "
        "corpus with Sparv's `korp.protected`.",
    )

    def __post_init__(self) -> None:
        if self.url and not re.match(r"https?://[^\s/]+\S*$", self.url.strip()):
            raise ConfigError(
                f"sparv_gramprof.korp.url must start with https:// or http://, not {self.url!r}.",
                hint="Copy the address of Korp's search page from the browser.",
            )
        for name, value in (self.attributes or {}).items():
            if value is not None and not re.fullmatch(r"[A-Za-z_][\w-]*", str(value)):
                raise ConfigError(
                    f"sparv_gramprof.korp.attributes.{name}: {value!r} is not the name of an attribute in Korp.",
                    hint="Write it as in a CQP query, such as `ufeats` or `text_year`.",
                )


@group
class KorpOptions:
    """Korp and collections."""

    include: tuple[str, ...] = option(
        (), "Other corpora, or their `counts` folders, to score together with this one. `*` matches names.", file=True
    )
    korp: KorpSite = section(KorpSite)

    def __post_init__(self) -> None:
        # The folders are found here so that they are what is watched for changes and recorded in `run.json`.
        object.__setattr__(self, "include", tuple(path for entry in self.include for path in counts_folders(entry)))


def counts_folders(entry: str, base: Path = Path()) -> Iterator[str]:
    """Yield the counts folders that an entry of `include` means, in a config that lies in `base`."""
    path = user_path(entry)
    matches = [] if (base / path).exists() else sorted(map(Path, glob.glob(str(path), root_dir=base)))  # noqa: PTH207
    # A pattern such as `../*` also matches the collection itself.
    found = [match for match in matches if (base / match).is_dir() and not _is_own(base / match, base)]
    for folder in found or [path]:
        yield str(folder / COUNTS if (base / folder / CONFIG).is_file() else folder)


def _is_own(folder: Path, base: Path) -> bool:
    return folder.resolve() in (base.resolve(), (base / COUNTS).resolve())
