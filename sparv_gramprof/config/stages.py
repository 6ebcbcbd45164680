"""The settings of the stages of scoring. A stage sees no other options, so its settings can be its cache key."""

import dataclasses
from typing import Self

from sparv_gramprof.config import Options
from sparv_gramprof.config.declare import group
from sparv_gramprof.config.groups.families import FamilyOptions
from sparv_gramprof.config.groups.lemmas import LemmaOptions
from sparv_gramprof.config.groups.texts import TextOptions


@group
class Settings:
    """Some of the options of a run."""

    @classmethod
    def of(cls, options: Options) -> Self:
        """Take the options that this class declares."""
        settings = cls()
        vars(settings).update({field.name: getattr(options, field.name) for field in dataclasses.fields(cls)})
        return settings

    # Settings are compared as they are written, since the order of a mapping such as `periods` matters.
    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def __eq__(self, other: object) -> bool:
        return repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))


@group
class TableSettings(Settings, TextOptions, LemmaOptions):
    """What the table of counts by word and unit depends on."""


@group
class ProfileSettings(Settings, FamilyOptions):
    """What the vectors depend on, besides the table."""

    scored_families: list[str]
