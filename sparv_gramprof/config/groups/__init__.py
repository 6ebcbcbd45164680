"""The options, in groups by what they govern."""
