"""The Python API. The plugin and the command use it too, and it needs no Sparv."""
