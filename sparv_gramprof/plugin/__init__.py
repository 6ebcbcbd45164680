"""The Sparv plugin. Every Sparv command loads it, so heavy imports wait inside functions."""

from sparv_gramprof.plugin import exporters, importers, korp, path_attributes, stanza
from sparv_gramprof.plugin.config import config_keys
from sparv_gramprof.plugin.host import list_under

__description__ = "Grammatical profiling: which words changed, when, how, and is it real?"
__config__ = config_keys()
__all__ = ["exporters", "importers", "korp", "path_attributes", "stanza"]
list_under("all", (key.name for key in __config__))
