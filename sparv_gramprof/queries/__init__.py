"""CQP queries and Grew requests, and finding their matches among coded tokens."""
