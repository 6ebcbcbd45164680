"""`report.html`: one file with its data, scripts and fonts inside."""
