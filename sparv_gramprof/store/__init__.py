"""Filling the token store from the sources. `model.shards` reads it."""
