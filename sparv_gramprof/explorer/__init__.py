"""`gramprof explore`: the report, with a local server behind it that reads the token store."""
