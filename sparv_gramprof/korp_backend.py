"""The name under which Korp's `PLUGINS` loads the backend plugin, `korp/backend.py`."""

from sparv_gramprof.korp.backend import bp, profile, ranking

__all__ = ["bp", "profile", "ranking"]
