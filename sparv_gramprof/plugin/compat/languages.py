"""Letting a corpus have any language. Sparv accepts only those that some module names."""

import re

from sparv_gramprof.plugin.compat.host import SETUP

LANGUAGES = [SETUP.language] if re.fullmatch("[a-z]{3}", SETUP.language) else None
