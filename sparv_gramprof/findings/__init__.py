"""From evidence to results: each word's status, explanation, dates and examples."""
