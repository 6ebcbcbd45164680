"""Counting: batches of tokens become counts per text."""
