"""Which sheets of a workbook to read."""

from collections.abc import Iterable, Sequence

from toolkit import console
from toolkit.errors import ToolkitError
from toolkit.files.header import name_key, name_keys
from toolkit.files.sheet import Sheet

_NOTES = name_keys("notes readme info about cover codebook legend meta metadata")


def chosen_sheets(sheets: list[Sheet], names: Sequence[str]) -> list[Sheet]:
    """The named ones, or else all that hold data."""
    named = dict.fromkeys(_named_sheet(sheets, name) for name in names)
    return list(named) or _without_notes(sheets)


def sheet_names(sheets: Iterable[Sheet]) -> str:
    return ", ".join(f'"{sheet.name}"' for sheet in sheets)


def _named_sheet(sheets: list[Sheet], name: str) -> Sheet:
    if not sheets[0].name:
        raise ToolkitError(f"{sheets[0]} has no sheets. Leave out --sheet.")
    for sheet in sheets:
        if (sheet.name or "").strip().casefold() == name.strip().casefold():
            return sheet
    raise ToolkitError(
        f'{sheets[0].path} has no sheet "{name}", or it is empty or hidden.\n'
        f"Give --sheet one of {sheet_names(sheets)}."
    )


def _without_notes(sheets: list[Sheet]) -> list[Sheet]:
    notes = [] if all(map(_is_notes, sheets)) else list(filter(_is_notes, sheets))
    for sheet in notes:
        console.say(f"{sheet} is left out as notes.")
    return [sheet for sheet in sheets if sheet not in notes]


def _is_notes(sheet: Sheet) -> bool:
    """Named as notes are, or nothing but lines of prose."""
    is_prose = sheet.widths().max() == 1 and any(len(row[0].split()) > 4 for row in sheet.head(3))
    return name_key(sheet.name or "") in _NOTES or is_prose
