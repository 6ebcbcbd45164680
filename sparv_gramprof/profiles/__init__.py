"""Counts by word, category and unit, ready to be compared."""
