"""The reference page for the options. `python -m sparv_gramprof.config.reference` prints it."""

from collections.abc import Iterator

from sparv_gramprof.config import Options
from sparv_gramprof.config.declare import declared, describe, shown
from sparv_gramprof.config.groups.scoring import METHODS


def reference() -> Iterator[str]:
    """Yield the lines of the page."""
    yield "# Options\n\n<!-- Generated from the code by `make docs`. -->\n"
    yield "These keys go under `sparv_gramprof:` in `config.yaml`. `sparv modules sparv_gramprof` lists them too."
    yield "A list with one item may be written as that item, except under `targets` and `exclude`, where text"
    yield "names a file. Paths are relative to the corpus directory. A value means what is written, so `010`, `1.10`"
    yield "and `no` need no quotes where text is expected. A key that is repeated in one file is refused."
    for group in reversed(Options.__bases__):
        yield f"\n## {str(group.__doc__).rstrip('.')}\n\n| Key | Values | Default | Meaning |\n|---|---|---|---|"
        for key, field in declared(group):
            default = f"`{shown(field.default)}`" if shown(field.default) else ""
            meaning = field.metadata["doc"].replace("|", "\\|")
            yield f"| `{key}` | {describe(field.type)} | {default} | {meaning} |"
    yield "\n## What each method sets\n\n| Method | Defaults that differ from those above |\n|---|---|"
    for method, defaults in METHODS.items():
        yield f"| `{method}` | {', '.join(f'`{key}: {shown(value)}`' for key, value in defaults.items()) or 'none'} |"


if __name__ == "__main__":
    print("\n".join(reference()))
