"""Parsing raw text with Stanza."""
