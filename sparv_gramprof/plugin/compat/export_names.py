"""The names that Sparv's VRT export gives a corpus's annotations. Sparv works them out only inside that exporter."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple, Self

from sparv.api import Annotation

from sparv_gramprof.plugin.compat.annotators import expand
from sparv_gramprof.plugin.compat.host import setting


class VrtExport(NamedTuple):
    """The settings of `cwb:vrt`.

    Attributes:
        annotations: What it takes from modules, with classes resolved, and any new name for each.
        source_annotations: What it takes from the source, as the config lists it. None takes everything.
        short: Whether annotations lose their module's name, where that leaves them distinct.
        sparv_namespace: What starts the names of those from modules.
        source_namespace: What starts the names of those from the source.
    """

    annotations: Mapping[str, str | None] = {}
    source_annotations: list[str] | None = None
    short: bool = True
    sparv_namespace: str | None = None
    source_namespace: str | None = None

    @classmethod
    def configured(cls) -> Self:
        """Return the corpus's settings, once Sparv has resolved presets and classes."""
        from sparv.api.util.misc import parse_annotation_list

        listed = parse_annotation_list(setting("cwb.annotations"), add_plain_annotations=False)
        return cls(
            {expand(name) or name: new_name for name, new_name in listed},
            setting("cwb.source_annotations"),
            bool(setting("export.remove_module_namespaces")),
            setting("export.sparv_namespace"),
            setting("export.source_namespace"),
        )

    def names(self, in_source: Collection[str]) -> dict[str, str]:
        """Return the name of each element and attribute that is exported, given those that the source has."""
        from sparv.api import util

        kept = (
            [] if self.source_annotations == [] else util.misc.parse_annotation_list(self.source_annotations, in_source)
        )
        made = dict.fromkeys(name.partition(":")[0] for name in self.annotations) | dict(self.annotations)
        _, _, names = util.export.get_annotation_names(
            [(Annotation(name), new_name) for name, new_name in made.items()],
            [(Annotation(name), new_name) for name, new_name in kept if name in in_source],
            remove_namespaces=self.short,
            sparv_namespace=self.sparv_namespace,
            source_namespace=self.source_namespace,
        )
        return {annotation: re.sub(r"[^\w-]", "_", name.replace(".", "-")) for annotation, name in names.items()}
