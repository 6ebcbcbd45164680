"""The work of the rules. These modules import heavy libraries, so only a running job loads them."""
