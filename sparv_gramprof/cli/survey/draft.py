"""A config in the making."""

import math
from dataclasses import dataclass, field
from typing import Any

import yaml


@dataclass
class Draft:
    """Settings by section, each with a comment, and what the user has to see to."""

    sections: dict[str, dict[str, tuple[Any, str]]] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)

    def set(self, key: str, value: Any, comment: str = "", section: str = "sparv_gramprof") -> None:
        """Add a setting."""
        self.sections.setdefault(section, {})[key] = value, comment

    def doubt(self, error: Exception) -> None:
        """Note an error for the user to see to."""
        self.doubts.append(" ".join(str(error).split()))

    @property
    def settings(self) -> dict[str, Any]:
        """The plugin's own settings."""
        return {key: value for key, (value, _) in self.sections.get("sparv_gramprof", {}).items()}

    def to_yaml(self) -> str:
        """Return the config, with the doubts at its top."""
        lines = [_comment(f"To do: {doubt}") for doubt in self.doubts]
        for section, settings in self.sections.items():
            lines.append(f"{section}:")
            for key, (value, comment) in settings.items():
                lines.append(f"  {key}: {flow(value)}  {_comment(comment)}".rstrip())
        return "\n".join(lines) + "\n"


def flow(value: Any) -> str:
    """Return a value as YAML on one line."""
    return yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, width=math.inf).strip()[1:-1]


def printable(text: str) -> str:
    """Return text from the corpus without the characters that would break a line or steer a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _comment(text: str) -> str:
    return text and f"# {printable(text)}"
