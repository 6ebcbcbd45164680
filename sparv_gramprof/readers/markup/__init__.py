"""VRT, and what it shares with XML: elements around tokens that are read in pieces."""
