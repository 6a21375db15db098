"""Between Arrow and numpy. Arrow's own methods for this first spend 0.2 s on importing pandas."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def numbers(column: pa.Array | pa.ChunkedArray) -> NDArray[Any]:
    """Of a column with no NULL. The result is read-only."""
    if isinstance(column, pa.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    return np.from_dlpack(column)


def doubles(values: NDArray[np.float64]) -> pa.Array:
    """With NULL for NaN."""
    is_valid = np.packbits(~np.isnan(values), bitorder="little")
    buffers = [pa.py_buffer(is_valid), pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.float64(), len(values), buffers)
