"""Turns a function's arguments into a request to the library."""

import csv
import io
import os
from collections.abc import Callable, Iterable, Mapping
from itertools import zip_longest
from typing import Any, TypeVar

from . import _fits
from ._errors import AmbiguousError, UnreadableError
from ._json import encode
from ._records import Record, Reply

R = TypeVar("R", bound=Reply)


def ask(kind: type[R], command: str, arguments: dict[str, Any]) -> R:
    """Answer a command. An argument's name says whether it is an input, and of what kind."""
    inputs, options = [], {}
    for name, value in arguments.items():
        if name in _READERS:
            inputs += _READERS[name](value, arguments)
        elif value is not None and name != "term":
            options[name] = _at_home(value) if name in ("track", "fit", "prior") else value
    if arguments.get("term") is not None and all(type(each) is str for each in inputs):
        raise AmbiguousError("term: only a fitted model has terms; leave it out")
    return kind._of(encode({"command": command, "inputs": inputs, "options": options}))


def _result(given: Any, term: Any, label: object = None) -> object:
    if isinstance(given, str):
        return {"name": label, "text": given} if isinstance(label, str) else given
    if isinstance(given, Record) and hasattr(given, "read"):
        return {"read": given.to_dict()["read"]}
    numbers = given if isinstance(given, Mapping) else _fits.numbers(given, term)
    return {**numbers, "label": label} if isinstance(label, str) else numbers


def _results(given: Any, term: Any) -> list[object]:
    if isinstance(given, str | os.PathLike):
        return [_text_or_path(given)]
    has_columns = isinstance(given, Mapping) and all(map(_is_many, given.values()))
    if has_columns or hasattr(given, "columns"):
        return [_table(given)]
    return [_result(one, term, label) for label, one in _labelled(given)]


def _documents(given: Any) -> list[object]:
    def is_missing(one: Any) -> bool:
        return one is None or isinstance(one, float) or type(one).__name__ == "NAType"

    return [_text_or_path("" if is_missing(one) else one, name) for name, one in _labelled(given)]


_READERS: dict[str, Callable[[Any, dict[str, Any]], list[object]]] = {
    **dict.fromkeys(
        ["result", "original", "replication"], lambda given, rest: [_result(given, rest["term"])]
    ),
    **dict.fromkeys(["input", "output"], lambda given, _: [_path(given)]),
    "results": lambda given, rest: _results(given, rest["term"]),
    "measurements": lambda given, _: list(given) if _is_many(given) else [given],
    "data": lambda given, rest: [_table(_by_category(given, rest["group_by"]))],
    "pairs": lambda given, _: _tables(given),
    "documents": lambda given, _: _documents(given),
    "case": lambda given, _: [_text_or_path(given)],
}


def _is_many(given: Any) -> bool:
    # A named tuple is one of SciPy's results.
    is_one = isinstance(given, str | bytes | Mapping) or hasattr(given, "pvalue")
    return isinstance(given, Iterable) and not is_one


def _labelled(given: Any) -> list[tuple[object, Any]]:
    if isinstance(given, Mapping) or hasattr(given, "iloc"):
        return list(given.items())
    return [(None, one) for one in (given if _is_many(given) else [given])]


def _at_home(path: Any) -> Any:
    return os.path.expanduser(path) if isinstance(path, str | os.PathLike) else path


def _path(path: Any) -> object:
    if not isinstance(path, str | os.PathLike):
        raise UnreadableError(f"a {type(path).__name__} is not a file's name; give a str or a Path")
    return {"path": _at_home(path)}


def _text_or_path(given: Any, name: object = None) -> object:
    if not isinstance(given, str):
        return _path(given)
    return {"text_or_path": _at_home(given), "name": None if name is None else str(name)}


def _by_category(frame: Any, column: str | None) -> Any:
    """Sort by a column of categories, as the library takes groups in the order of their rows."""
    is_pandas = hasattr(frame, "iloc") and column in getattr(frame, "columns", ())
    has_order = is_pandas and frame[column].dtype == "category"
    return frame.sort_values(column, kind="stable") if has_order else frame


def _tables(given: Any) -> list[object]:
    return [_table(table) for table in (given if isinstance(given, list | tuple) else [given])]


def _table(given: Any) -> object:
    """Name a file, or write a frame, a mapping of columns or one column as CSV."""
    if isinstance(given, str | os.PathLike):
        return _path(given)
    if hasattr(given, "to_pydict"):
        given = given.to_pydict()
    if getattr(given, "ndim", 0) == 2 and not hasattr(given, "columns"):
        given = {f"column {number}": column for number, column in enumerate(given.T, 1)}
    names = getattr(given, "columns", given if isinstance(given, Mapping) else None)
    columns = {"values": given} if names is None else {name: given[name] for name in names}
    text = io.StringIO()
    try:
        csv.writer(text).writerows([list(columns), *zip_longest(*columns.values())])
    except TypeError:
        advice = "give a file's name, a data frame or a dict of columns"
        raise UnreadableError(f"this {type(given).__name__} is not a table; {advice}") from None
    return {"name": "data", "text": text.getvalue()}
