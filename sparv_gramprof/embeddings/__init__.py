"""Sampling the usages of words, and turning them into vectors with a language model."""
