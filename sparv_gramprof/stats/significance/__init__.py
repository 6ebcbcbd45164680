"""Significance tests: the shuffles, the statistics that they are applied to, and p and q values."""
