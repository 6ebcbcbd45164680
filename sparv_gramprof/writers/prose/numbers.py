"""Numbers as they are written in sentences."""

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def percent(share: float) -> str:
    """Write a share, with a decimal where rounding would make it none or all."""
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def counted(number: int, noun: str) -> str:
    """Write "1 text" or "1,200 texts"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def chance(q: float) -> str:
    """Write "q = 0.012" or "q = 3 × 10⁻⁷"."""
    if q >= 0.0001 or not q:
        return f"q = {q:.2g}"
    digit, exponent = f"{q:.0e}".split("e")
    return f"q = {digit} × 10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def points(shift: float) -> str:
    """Write a shift in whole points, or with one digit that is not 0 if it is less than a point."""
    rounded = round(shift * 100) if abs(shift) >= 0.0095 else float(f"{shift * 100:.1g}")
    return f"{rounded:+g}".replace("-", "−") if rounded else "0"


def in_points(number: str) -> str:
    """Add the unit to a written shift."""
    return f"{number} point{'s' * (number.lstrip('+−') != '1')}"


def difference(before: float, after: float) -> tuple[str, list[str]]:
    """Write the shift between two shares, so that it is what a reader gets by subtracting.

    Returns:
        The shift, and both shares with a decimal if their usual rounding would not add up to it, or else nothing.
    """
    first, second = (float(percent(share).rstrip("%")) for share in (before, after))
    shift = points(after - before)
    if abs(after - before) < 0.001 or abs(float(shift.replace("−", "-")) - (second - first)) < 1e-9:
        return shift, []
    first, second = round(before * 100, 1), round(after * 100, 1)
    return f"{round(second - first, 1):+g}".replace("-", "−"), [f"{first:.1f}%", f"{second:.1f}%"]


def rate(value: float) -> str:
    """Write a frequency or a factor, with two digits if it is small."""
    return f"{value:.2g}" if value < 9.5 else f"{value:,.0f}"
