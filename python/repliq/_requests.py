"""Turns a function's arguments into a request to the library."""

import csv
import io
import os
from collections.abc import Callable, Iterable, Mapping
from itertools import zip_longest
from typing import Any, TypeVar

from . import _fits
from ._errors import UnreadableError
from ._json import encode
from ._records import Reply

R = TypeVar("R", bound=Reply)


def ask(kind: type[R], command: str, arguments: dict[str, Any]) -> R:
    """Answer a command. An argument's name says whether it is an input, and of what kind."""
    term, inputs, options = arguments.get("term"), [], {}
    for name, value in arguments.items():
        if name in _READERS:
            inputs += _READERS[name](value, term)
        elif value is not None and name != "term":
            options[name] = value
    return kind._of(encode({"command": command, "inputs": inputs, "options": options}))


def _result(given: Any, term: Any) -> list[object]:
    return [given if isinstance(given, str | Mapping) else _fits.numbers(given, term)]


def _results(given: Any, term: Any) -> list[object]:
    if isinstance(given, str | os.PathLike):
        return _text_or_path(given)
    is_table = isinstance(given, Mapping) or hasattr(given, "columns")
    return [_table(given)] if is_table else _each(lambda one: _result(one, term), given)


_READERS: dict[str, Callable[[Any, Any], list[object]]] = {
    **dict.fromkeys(["result", "original", "replication"], _result),
    **dict.fromkeys(["input", "output"], lambda given, _: _path(given)),
    "results": _results,
    "measurements": lambda given, _: _each(lambda number: [number], given),
    "data": lambda given, _: [_table(given)],
    "pairs": lambda given, _: _tables(given),
    "documents": lambda given, _: _each(_text_or_path, given),
    "case": lambda given, _: _text_or_path(given),
}


def _each(read: Callable[[Any], list[object]], given: Any) -> list[object]:
    # A named tuple is one of SciPy's results.
    is_many = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
    items = given if is_many and not hasattr(given, "pvalue") else [given]
    return [found for item in items for found in read(item)]


def _path(path: Any) -> list[object]:
    if not isinstance(path, str | os.PathLike):
        raise UnreadableError(f"a {type(path).__name__} is not a file's name; give a str or a Path")
    return [{"path": path}]


def _text_or_path(given: Any) -> list[object]:
    return [{"text_or_path": given}] if isinstance(given, str) else _path(given)


def _tables(given: Any) -> list[object]:
    return [_table(table) for table in (given if isinstance(given, list | tuple) else [given])]


def _table(given: Any) -> object:
    """Name a file, or write a frame, a mapping of columns or one column as CSV."""
    if isinstance(given, str | os.PathLike):
        return {"path": given}
    if hasattr(given, "to_pydict"):
        given = given.to_pydict()
    names = getattr(given, "columns", given if isinstance(given, Mapping) else None)
    columns = {"values": given} if names is None else {name: given[name] for name in names}
    text = io.StringIO()
    try:
        csv.writer(text).writerows([list(columns), *zip_longest(*columns.values())])
    except TypeError:
        advice = "give a file's name, a data frame or a dict of columns"
        raise UnreadableError(f"this {type(given).__name__} is not a table; {advice}") from None
    return {"name": "data", "text": text.getvalue()}
