"""Makes an Arrow table of the native half's buffers, without copying them."""

from typing import TYPE_CHECKING

import pyarrow

if TYPE_CHECKING:
    from ._native import Column

_TYPES = {
    "text": pyarrow.large_string(),
    "integer": pyarrow.int64(),
    "float": pyarrow.float64(),
    "boolean": pyarrow.bool_(),
}


def _array(kind: str, length: int, buffers: list[bytes]) -> pyarrow.Array:
    if kind == "texts":
        offsets = pyarrow.Array.from_buffers(pyarrow.int64(), length + 1, [None, pyarrow.py_buffer(buffers[0])])
        return pyarrow.LargeListArray.from_arrays(offsets, _array("text", offsets[-1].as_py(), buffers[1:]))
    return pyarrow.Array.from_buffers(_TYPES[kind], length, [pyarrow.py_buffer(buffer) for buffer in buffers])


def table(batches: list[list["Column"]]) -> pyarrow.Table:
    return pyarrow.Table.from_batches(
        pyarrow.record_batch({it["name"]: _array(it["kind"], it["length"], it["buffers"]) for it in batch})
        for batch in batches
    )
