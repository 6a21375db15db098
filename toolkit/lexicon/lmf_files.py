"""The entries and synsets of WN-LMF files as a stream of elements.

`wn.lmf.load` builds the whole document, which takes longer than all the rest of an ingest.
"""

import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from toolkit import console
from toolkit.files.compression import DAMAGED, open_binary

UNREADABLE = (expat.ExpatError, tarfile.TarError, ValueError, *DAMAGED)
MAX_BYTES = 1_000_000_000  # WordNet 3.0 has 115 MB.
_MAX_ELEMENT_BYTES = 4_000_000
_BLOCK_BYTES = 1 << 16


def lmf_files(path: Path) -> list[Path]:
    return sorted(path.rglob("[!.]*.xml*")) if path.is_dir() else [path]


def elements(path: Path) -> Iterator[tuple[Element, list[Element]]]:
    """A lexicon with some of its children at a time, from a file, an archive or a folder."""
    for file in lmf_files(path):
        for document in _documents(file):
            yield from _parse(document)


def _documents(path: Path) -> Iterator[IO[bytes]]:
    """Nothing is unpacked onto the disk."""
    with open_binary(path) as file:
        is_tar = file.read(262)[257:] == b"ustar"
        file.seek(0)
        if not is_tar:
            yield file
            return
        with tarfile.open(fileobj=file, mode="r|") as archive:
            for member in archive:
                _check_size(member.offset_data + member.size, MAX_BYTES, "it")
                is_xml = member.isfile() and Path(member.name).match("[!.]*.xml")
                if is_xml and (document := archive.extractfile(member)):
                    yield document


def _parse(document: IO[bytes]) -> Iterator[tuple[Element, list[Element]]]:
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.buffer_text = builder.data, True
    parser.EntityDeclHandler = _refuse_entity
    top, n_bytes, n_done = builder.start("document", {}), 0, 0
    while True:
        block = document.read(_BLOCK_BYTES)
        parser.Parse(block, not block)
        n_bytes += len(block)
        _check_size(n_bytes, MAX_BYTES, "it")
        _check_size(n_bytes - n_done, _MAX_ELEMENT_BYTES, "an element")
        for lexicon in top.iterfind("LexicalResource/*"):
            finished = slice(-1 if block else None)  # The last child may still be open.
            if children := lexicon[finished]:
                yield lexicon, children
                del lexicon[finished]
                n_done = n_bytes
        if not block:
            return


def _check_size(n_bytes: int, limit: int, what: str) -> None:
    if n_bytes > limit:
        raise ValueError(f"{what} is over the limit of {console.size(limit)} uncompressed")


def _refuse_entity(name: str, *_: object) -> None:
    raise ValueError(f'it declares the entity "{name}", and entities are not expanded')
