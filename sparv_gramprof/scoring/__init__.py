"""Scoring: counts per text become profiles per period, change scores and their explanations."""
