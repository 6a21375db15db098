"""Measures and numbers, as the templates `convert`, `frac` and `val` spell them."""

import re
from collections.abc import Mapping

from toolkit.corpus.tags import superscript

_NUMBER = re.compile(r"[-−+]?[\d.,]+(?:[+/e]\d+)*")
_RANGES = {"-": "–", "–": "–", "x": " by ", "×": " by ", "+/-": " ± ", "±": " ± "} | {
    word: f" {word.removesuffix('(-)')} " for word in ("to", "and", "or", "by", "to(-)", "and(-)")
}
_NAMES = {
    "mm": "millimetre", "cm": "centimetre", "m": "metre", "km": "kilometre",
    "in": "inch", "ft": "foot", "yd": "yard", "mi": "mile", "nmi": "nautical mile",
    "m2": "square metre", "km2": "square kilometre", "sqkm": "square kilometre",
    "sqft": "square foot", "sqmi": "square mile", "ha": "hectare", "acre": "acre",
    "m3": "cubic metre", "km3": "cubic kilometre", "cuft": "cubic foot", "cumi": "cubic mile",
    "l": "litre", "L": "litre", "USgal": "US gallon", "impgal": "imperial gallon",
    "oilbbl": "barrel", "g": "gram", "kg": "kilogram", "t": "tonne", "MT": "metric ton",
    "oz": "ounce", "lb": "pound", "ST": "short ton", "LT": "long ton", "kn": "knot",
    "ly": "light-year",
}  # fmt: skip
_SYMBOLS = {
    "C": "°C", "F": "°F", "C-change": "°C", "F-change": "°F", "sqmi": "sq mi", "sqft": "sq ft",
    "cuft": "cu ft", "acre": "acres", "kph": "km/h",
}  # fmt: skip
_MULTIPLE = re.compile(r"(e[369]|[MG](?=oilbbl|cuft)).+")
_MULTIPLES = {"e3": "thousand", "e6": "million", "M": "million", "e9": "billion", "G": "billion"}


def measure(parts: list[str], options: Mapping[str, str]) -> str:
    """The measure as the author gave it. Its conversion would only repeat it in brackets."""
    amount, unit, *rest = parts[:12]
    while unit in _RANGES:
        joint = _RANGES[unit]
        number, unit, *rest = rest
        amount += joint + number
    shown = _with_unit(amount, unit, options)
    if len(rest) > 1 and _NUMBER.fullmatch(rest[0]) and rest[1] in ("in", "oz", "lb"):
        return f"{shown} {_with_unit(rest[0], rest[1], options)}"
    return shown


def _with_unit(amount: str, unit: str, options: Mapping[str, str]) -> str:
    if multiple := _MULTIPLE.fullmatch(unit):
        amount, unit = f"{amount} {_MULTIPLES[multiple[1]]}", unit[multiple.end(1) :]
    if unit not in _NAMES or (options.get("abbr") in ("on", "in") and unit != "in"):
        return f"{amount} {_SYMBOLS.get(unit) or superscript(unit)}"
    name = _NAMES[unit].replace("tre", "ter") if options.get("sp") == "us" else _NAMES[unit]
    if "on" in (options.get("adj"), options.get("sing")):
        return f"{amount}-{name.replace(' ', '-')}"
    return f"{amount} {name if amount == '1' else _plural(name)}"


def _plural(name: str) -> str:
    if name.endswith("foot"):
        return name.replace("foot", "feet")
    return "inches" if name == "inch" else name + "s"


def fraction(parts: list[str]) -> str:
    *whole, numerator, denominator = ["1", *parts] if len(parts) == 1 else parts
    return " ".join([*whole, f"{numerator}/{denominator}"])


def power_of_ten(exponent: str) -> str:
    return f"×10{superscript(exponent)}"


def value(parts: list[str], options: Mapping[str, str]) -> str:
    number, *errors = parts
    if len(errors) == 1:
        number += errors[0] if errors[0].startswith("(") else f"±{errors[0]}"
    if "e" in options:
        number += power_of_ten(options["e"])
    unit = options.get("u") or options.get("ul") or ""
    per = options.get("up") or options.get("upl")
    return f"{number} {unit}/{per}" if per else f"{number} {unit}".rstrip()
