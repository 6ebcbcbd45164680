"""Arrays, files and threads. Nothing here knows about corpora."""
