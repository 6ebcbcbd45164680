"""The variants of the options that `experiments` asks for."""

from sparv_gramprof.options import Options


def variants(options: Options) -> dict[str, Options]:
    """Return each experiment's options by its name."""
    return {}
