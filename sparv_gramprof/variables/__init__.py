"""Variables: constructions with competing variants, their counts per text, and their curves."""
