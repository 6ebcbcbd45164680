"""Readers: each turns one kind of source into batches of tokens."""
