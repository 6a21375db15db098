"""Bytes as text."""

# Left to choose among all code pages, a detector misreads short Western European files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32 with its byte-order mark, or else Windows-1252."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    if not readings:
        raise UnicodeError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding)))
