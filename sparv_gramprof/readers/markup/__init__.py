"""Formats with tags around their tokens: VRT and XML."""
