"""Adds answers to a data frame. Each library is imported only when one of its frames is given."""

import logging
import warnings
from typing import Any

from ._errors import RepliqWarning, UnreadableError
from ._json import encode
from ._native import Frame

log = logging.getLogger("repliq")


def annotate(frame: Any, **options: Any) -> Any:
    """Return a frame of the same kind, with the added columns."""
    kinds = {(kind.__module__.partition(".")[0], kind.__name__) for kind in type(frame).__mro__}
    if ("pyspark", "DataFrame") in kinds:
        from . import _spark

        return _spark.annotate(frame, options)
    if ("pandas", "DataFrame") in kinds:
        return _pandas(frame, encode(options))
    if ("polars", "DataFrame") in kinds:
        return _polars(frame, encode(options))
    is_column = any(name in ("Series", "ChunkedArray") for _, name in kinds)
    if hasattr(frame, "__arrow_c_stream__") and not is_column:
        return _arrow(frame, encode(options))
    raise UnreadableError(
        f"a {type(frame).__name__} is not a data frame; "
        "give a pandas, Polars or Spark DataFrame, or an Arrow table"
    )


def _whole(found: Frame, rows: object) -> list[tuple[str, Any]]:
    columns, summary, faults = found.annotate(rows, whole=True)
    if faults:
        warnings.warn(summary.rstrip(), RepliqWarning, stacklevel=5)
    elif summary:
        log.info("%s", summary.rstrip())
    return [(name, column) for (name, _), column in zip(found.added, columns, strict=True)]


def _pandas(frame: Any, options: str) -> Any:
    """Pass plain columns, since pandas has Arrow only with PyArrow, and not for mixed objects."""
    import numpy as np
    import pandas as pd

    def plain(column: Any) -> Any:
        if column.dtype.kind in "fiu":
            return np.require(column.to_numpy(float, na_value=np.nan), requirements=["C", "A"])
        cells = zip(column.tolist(), column.isna().tolist(), strict=True)
        return [None if is_missing else str(cell) for cell, is_missing in cells]

    sample = [plain(column) for _, column in frame.head(Frame.SAMPLE).items()]
    found = Frame([str(name) for name in frame.columns], sample, options)
    result = frame.copy(deep=int(pd.__version__.partition(".")[0]) < 3)
    for name, column in _whole(found, [plain(frame.iloc[:, at]) for at in found.reads]):
        cells = pd.Series(column[0]).array.take(column[1]) if type(column) is tuple else column
        result[name] = pd.Series(cells, index=frame.index, copy=False)
    return result


def _polars(frame: Any, options: str) -> Any:
    import polars as pl

    def exportable(columns: Any) -> Any:
        opaque = (pl.Object, pl.Null, pl.Int128, pl.List, pl.Array, pl.Struct)
        names = [name for name, kind in columns.schema.items() if kind in opaque]
        return columns.with_columns(pl.lit(None, pl.String).alias(name) for name in names)

    def series(name: str, column: Any) -> Any:
        if type(column) is not tuple:
            return pl.Series(name, column, nan_to_null=True)
        texts, codes = column
        if len(texts) == 1:
            return pl.lit(texts[0]).alias(name)
        return pl.Series(name, texts, pl.String).gather(codes)

    found = Frame(frame.columns, exportable(frame.head(Frame.SAMPLE)), options)
    added = _whole(found, exportable(frame[:, found.reads]))
    return frame.with_columns(series(name, column) for name, column in added)


def _arrow(frame: Any, options: str) -> Any:
    import pyarrow as pa

    table = frame if isinstance(frame, pa.RecordBatch) else pa.table(frame)
    found = Frame(table.column_names, arrow_sample(table), options)
    for name, column in _whole(found, table.select(found.reads)):
        table = table.append_column(name, arrow_array(column))
    return table


def arrow_sample(table: Any) -> Any:
    """Take the first rows, in one batch."""
    import pyarrow as pa

    return pa.table(table.slice(0, Frame.SAMPLE)).combine_chunks()


def arrow_array(column: Any) -> Any:
    """Convert an added column, with nulls where there is no answer."""
    import pyarrow as pa

    if type(column) is tuple:
        return pa.array(column[0], pa.string()).take(column[1])
    return pa.array(column, from_pandas=True)
