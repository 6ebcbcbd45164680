"""The user's own table of verdicts, which `review` names."""
