"""Telling which findings are not about the language, and why. Every check works from the counts alone."""
