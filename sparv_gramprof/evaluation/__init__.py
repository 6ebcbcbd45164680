"""Evaluation: results are compared with gold labels."""
