"""What Korp gets: links, queries, SQL and token annotations."""
