"""Arguments of the array functions that are not yet plain arrays of one shape."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import AmbiguousError, ImpossibleError, UnreadableError

Floats = NDArray[np.float64]


def broadcast(values: Any, *others: Any) -> tuple[Floats | None, ...]:
    """Give all one shape, but leave alone a setting that is one number or absent."""
    indexes = [each.index for each in (values, *others) if hasattr(each, "iloc")]
    if not all(index.equals(indexes[0]) for index in indexes):
        raise AmbiguousError("these have different indexes; align them, or give plain arrays")
    first, rest = floats(values), [None if other is None else floats(other) for other in others]
    shapes = [array.shape for array in (first, *rest) if array is not None]
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        raise ImpossibleError(f"the shapes {shapes} cannot be broadcast together") from None

    def spread(array: Floats) -> Floats:
        return np.require(np.broadcast_to(array, shape), requirements=["C", "A"])

    return spread(first), *(a if a is None or a.ndim == 0 else spread(a) for a in rest)


def floats(values: Any) -> Floats:
    """Convert to float64, with NaN for None, NA and what is masked."""
    advice = "give numbers; annotate reads a column of results as they were printed"
    try:
        array = np.asarray(values)
        if array.dtype.kind == "O" and hasattr(values, "isna"):
            array = np.where(values.isna(), np.nan, array)
        if array.dtype.kind not in "fiuO":
            raise TypeError(f"values of type {array.dtype} are not numbers")
        array = np.require(array, np.float64, requirements="A")
    except (TypeError, ValueError, OverflowError) as cause:
        raise UnreadableError(f"{cause}; {advice}") from None
    return np.where(values.mask, np.nan, array) if np.ma.isMaskedArray(values) else array
