"""Sparv's stand-off annotations."""
