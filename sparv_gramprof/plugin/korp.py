"""Korp: results on tokens and in a database."""
