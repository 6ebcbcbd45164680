"""The methods, which give each word a score and the evidence for a change."""
