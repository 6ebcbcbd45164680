"""Every line behind a count: finding the hits in the token store, choosing among them, and quoting them."""
