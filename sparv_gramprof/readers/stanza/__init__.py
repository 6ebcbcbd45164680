"""Raw text, parsed with Stanza."""
