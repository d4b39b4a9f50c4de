"""Python's values as the JSON that the library reads."""

import json
import math
import os
from collections.abc import Iterable, Mapping
from typing import Any

_STRICT = json.JSONEncoder(allow_nan=False)


def encode(value: object) -> str:
    """Write options or a request."""
    try:
        return _STRICT.encode(value)
    except (TypeError, ValueError):
        return json.dumps(_plain(value))


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        # JSON has no infinity, and the library reads numbers from text too.
        return value if math.isfinite(value) else str(value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    return [_plain(item) for item in value] if isinstance(value, Iterable) else str(value)
