"""Collections: the counts of several corpora, checked against each other and merged."""
