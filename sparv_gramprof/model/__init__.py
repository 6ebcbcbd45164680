"""The tables that the stages pass on: tokens, counts and changes."""
