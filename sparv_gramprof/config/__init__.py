"""Every option, declared once. Sparv's config keys, the docs and `run.json` derive from here. Standard library only."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import Any, Self

from sparv_gramprof.config.declare import build, declared, flatten
from sparv_gramprof.config.groups.counting import CountingOptions
from sparv_gramprof.config.groups.embeddings import EmbeddingOptions
from sparv_gramprof.config.groups.evaluation import EvaluationOptions
from sparv_gramprof.config.groups.families import FamilyOptions
from sparv_gramprof.config.groups.korp import KorpOptions
from sparv_gramprof.config.groups.lemmas import LemmaOptions
from sparv_gramprof.config.groups.output import OutputOptions
from sparv_gramprof.config.groups.parsing import ParsingOptions
from sparv_gramprof.config.groups.reading import ReadingOptions
from sparv_gramprof.config.groups.scoring import METHODS, ScoreOptions
from sparv_gramprof.config.groups.texts import TextOptions
from sparv_gramprof.config.groups.variables import VariableOptions
from sparv_gramprof.core.files import matching_files, user_path


# Dataclasses list the fields of the last base first.
@dataclass(frozen=True, kw_only=True)
class Options(
    KorpOptions,
    ParsingOptions,
    ReadingOptions,
    CountingOptions,
    OutputOptions,
    EvaluationOptions,
    VariableOptions,
    EmbeddingOptions,
    ScoreOptions,
    FamilyOptions,
    LemmaOptions,
    TextOptions,
):
    """All settings of a run. Make them with `Options.of`, which checks values and derives defaults from others."""

    given: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def of(cls, settings: Mapping[str, Any] | None = None, where: str = "sparv_gramprof.") -> Self:
        """Read the `sparv_gramprof` section of a config. `where` starts the keys in error messages."""
        given = flatten(cls, settings or {}, where)
        defaults = METHODS.get(str(given.get("method")), {})
        defaults = defaults | ({"sentences": False} if given.get("korp.protected") else {})
        return dataclasses.replace(build(cls, {**defaults, **given}, where), given=given)

    def override(self, settings: Mapping[str, Any], where: str = "") -> Self:
        """Return these options with some changed. None puts an option back to its default."""
        kept = {key: value for key, value in self.given.items() if settings.get(key.partition(".")[0], "") is not None}
        return self.of({**kept, **flatten(type(self), settings, where)}, where)

    def as_dict(self, *groups: type) -> dict[str, Any]:
        """Return the values by dotted key, of all options or of some groups."""
        return {key: attrgetter(key)(self) for group in groups or [type(self)] for key, _ in declared(group)}

    @property
    def scored_families(self) -> list[str]:
        """The families that enter the score. A further token attribute is a family of its own."""
        if self.combine in ("morphology", "syntax"):
            return [self.combine]
        return [*self.families, *self.attributes, *(["crossed"] if self.crossed else [])]

    @property
    def counted_families(self) -> set[str]:
        """The families that must have been counted."""
        return super().counted_families | ({"syntax"} if self.combine == "syntax" else set())

    @property
    def text_attributes(self) -> set[str]:
        """The names of the text attributes that the options refer to. A variable's own `by` must not cost a reading."""
        return super().text_attributes | ({self.by} if self.by else set())

    @property
    def analysed_files(self) -> list[Path]:
        """Those of `files` that the findings depend on. The table of verdicts only comments on them."""
        return dataclasses.replace(self, review=None).files

    @property
    def files(self) -> list[Path]:
        """The files and folders that these options name."""
        paths: list[str] = []
        for key, declaration in declared(type(self)):
            value = attrgetter(key)(self) if declaration.metadata["file"] else None
            if isinstance(value, str) and value != declaration.default:
                paths.append(value)
            elif isinstance(value, dict):
                paths.extend(map(str, value.values()))
            elif value and declaration.type == tuple[str, ...]:
                paths.extend(value)
        tables = (path for name in self.text_metadata for path in matching_files(name))
        return list(dict.fromkeys([*map(user_path, paths), *tables]))
