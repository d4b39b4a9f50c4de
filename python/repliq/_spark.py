"""Adds answers to a Spark DataFrame, a batch of rows at a time on its executors."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from pyspark.sql import types

from ._frames import arrow_array
from ._json import encode
from ._native import Frame


def annotate(frame: Any, options: dict[str, Any]) -> Any:
    """Find the columns on the driver, so that a mistake shows at once and partitions agree."""
    header = frame.columns
    # mapInArrow fails on a name that has a dot, such as p.value, or that stands twice.
    numbered = frame.toDF(*_numbered(len(header)))
    sample = _sample(numbered)
    found = Frame(header, sample, encode(options))
    # A record's file is on the driver alone.
    settled = encode({**options, "track": found.track_record})
    names = _numbered(len(header) + len(found.added))

    def answer(batches: Iterator[Any]) -> Iterator[Any]:
        same = Frame(header, sample, settled)
        for batch in batches:
            columns, _, _ = same.annotate(batch.select(same.reads), whole=False)
            yield pa.record_batch([*batch.columns, *map(arrow_array, columns)], names=names)

    schema = types.StructType(list(numbered.schema.fields))
    for name, (_, is_text) in zip(names[len(header) :], found.added, strict=True):
        schema.add(name, types.StringType() if is_text else types.DoubleType())
    return numbered.mapInArrow(answer, schema).toDF(*header, *(name for name, _ in found.added))


def _numbered(count: int) -> list[str]:
    return [f"c{at}" for at in range(count)]


def _sample(frame: Any) -> list[Any]:
    """Fetch the first rows, as columns of numbers or of text."""
    kinds = {
        field.name: "double" if isinstance(field.dataType, types.NumericType) else "string"
        for field in frame.schema.fields
    }
    rows = frame.select([frame[name].cast(kind) for name, kind in kinds.items()]).take(Frame.SAMPLE)
    columns = (([row[at] for row in rows], kind) for at, kind in enumerate(kinds.values()))
    return [np.array(cells, float) if kind == "double" else cells for cells, kind in columns]
