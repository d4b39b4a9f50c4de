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
    term = arguments.get("term")

    def result(given: Any) -> list[object]:
        return [given if isinstance(given, str | Mapping) else _fits.numbers(given, term)]

    def results(given: Any) -> list[object]:
        if isinstance(given, str | os.PathLike):
            return _text_or_path(given)
        is_table = isinstance(given, Mapping) or hasattr(given, "columns")
        return [_table(given)] if is_table else _each(result, given)

    readers: dict[str, Callable[[Any], list[object]]] = {
        **dict.fromkeys(["result", "original", "replication"], result),
        "results": results,
        "measurements": lambda given: _each(lambda number: [number], given),
        "data": lambda given: [_table(given)],
        "pairs": _tables,
        "input": _path,
        "output": _path,
        "documents": lambda given: _each(_text_or_path, given),
        "case": _text_or_path,
    }
    inputs = [i for name in arguments if name in readers for i in readers[name](arguments[name])]
    given = {name: value for name, value in arguments.items() if value is not None}
    options = {name: given[name] for name in given if name not in readers and name != "term"}
    return kind._of(encode({"command": command, "inputs": inputs, "options": options}))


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
