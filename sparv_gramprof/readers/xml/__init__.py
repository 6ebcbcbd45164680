"""Annotated XML: Sparv's exports, TEI and PROIEL."""
