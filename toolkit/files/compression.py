"""Compressed files, told by their first bytes."""

import bz2
import gzip
import lzma
import re
import zlib
from pathlib import Path
from typing import BinaryIO, cast

# A stream's header, then its first block: both start on a byte boundary.
BZ2_STREAM = re.compile(rb"BZh[1-9]1AY&SY")
# What reading a cut-off or damaged file raises.
DAMAGED = (EOFError, OSError, zlib.error, lzma.LZMAError)

_MAGIC = {
    "gz": re.compile(rb"\x1f\x8b"),
    "bz2": re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)"),
    "xz": re.compile(rb"\xfd7zXZ\x00"),
}


def compression(path: Path) -> str | None:
    with path.open("rb") as file:
        head = file.read(10)
    return next((name for name, magic in _MAGIC.items() if magic.match(head)), None)


def open_binary(path: Path) -> BinaryIO:
    """Open a file for reading, and decompress it on the way if it is gz, bz2 or xz."""
    match compression(path):
        case "gz":
            return cast(BinaryIO, gzip.open(path))
        case "bz2":
            return cast(BinaryIO, bz2.open(path))
        case "xz":
            return cast(BinaryIO, lzma.open(path))
    return path.open("rb")
