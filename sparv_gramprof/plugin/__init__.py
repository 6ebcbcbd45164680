"""The Sparv plugin. Every Sparv command loads it, so heavy imports wait inside functions.

`rules/` declares our importers, annotators and exporters. `plan` decides what they need of a corpus, `jobs/` holds
the work that only a running job loads, and `compat/` has every workaround for Sparv.
"""

from sparv_gramprof.plugin.compat.option_keys import declare_options
from sparv_gramprof.plugin.rules import exporters, importers, korp_sql, path_attributes, raw_importers, stanza, tokens

__description__ = "Grammatical profiling: which words changed, when, how, and is it real?"
__config__ = declare_options()
__all__ = ["exporters", "importers", "korp_sql", "path_attributes", "raw_importers", "stanza", "tokens"]
