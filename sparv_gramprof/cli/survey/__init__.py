"""Working out the settings for a folder of sources, for `gramprof init`."""
