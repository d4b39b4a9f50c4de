"""Adds answers to a Spark DataFrame, a batch of rows at a time on its executors."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from pyspark.sql import functions, types

from ._frames import arrow_array
from ._json import encode
from ._native import Frame


def annotate(frame: Any, options: dict[str, Any]) -> Any:
    """Find the columns on the driver, so that a mistake shows at once and partitions agree."""
    header, sample = frame.columns, _sample(frame)
    found = Frame(header, sample, encode(options))
    # A record's file is on the driver alone.
    settled = encode({**options, "track": found.track_record})

    def answer(batches: Iterator[Any]) -> Iterator[Any]:
        same = Frame(header, sample, settled)
        for batch in batches:
            columns, _, _ = same.annotate(batch.select(same.reads), whole=False)
            names = [*header, *(name for name, _ in same.added)]
            yield pa.record_batch([*batch.columns, *map(arrow_array, columns)], names=names)

    kinds = {True: types.StringType(), False: types.DoubleType()}
    added = [types.StructField(name, kinds[is_text]) for name, is_text in found.added]
    return frame.mapInArrow(answer, types.StructType([*frame.schema.fields, *added]))


def _sample(frame: Any) -> list[Any]:
    """Fetch the first rows, as columns of numbers or of text."""
    numeric = [isinstance(field.dataType, types.NumericType) for field in frame.schema.fields]
    cast = [
        functions.col(f"c{at}").cast("double" if n else "string") for at, n in enumerate(numeric)
    ]
    rows = frame.toDF(*(f"c{at}" for at in range(len(numeric)))).select(cast).take(Frame.SAMPLE)
    columns = [[row[at] for row in rows] for at in range(len(numeric))]
    return [np.array(c, float) if n else c for c, n in zip(columns, numeric, strict=True)]
