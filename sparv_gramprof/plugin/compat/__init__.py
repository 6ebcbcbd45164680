"""Every workaround for Sparv 5.3, and all use of its private API.

Each module says what Sparv lacks and what we rely on instead. `tests/plugin/compat` checks that against the installed
Sparv, so start there when moving to a new release.
"""
