"""What answers are made of, and how they show themselves."""

from __future__ import annotations

import json
import re
import sys
from functools import cache
from html import escape
from os import PathLike
from typing import Any, Self

from . import _native
from ._errors import IncompleteError

_TAGS = {
    "heading": "<h4>{}</h4>",
    "paragraph": "<p>{}</p>",
    "formula": "<pre>{}</pre>",
    "note": "<p><em>Note:</em> {}</p>",
    "footnote": "<p><small>{}</small></p>",
}


class Record:
    """An object of an answer's JSON, with its fields as attributes."""

    def __init__(self, fields: dict[str, Any]) -> None:
        own = vars(self)
        for name, value in fields.items():
            own[name] = _wrapped(value, type(self), name) if type(value) in (dict, list) else value

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def to_dict(self) -> dict[str, Any]:
        """Return it as the dictionaries and lists of its JSON."""
        return {name: _unwrapped(value) for name, value in vars(self).items()}


class Reply(Record):
    """A whole answer. It prints as the command line prints it."""

    __slots__ = ("_blocks", "_request", "_svg", "_text")
    _blocks: list[dict[str, Any]]
    _request: str
    _svg: str | None
    _text: str

    @classmethod
    def _of(cls, request: str) -> Self:
        response = json.loads(_native.run(request, figure=False))
        reply = cls(response["answer"])
        reply._request, reply._svg = request, response["figure"]
        reply._blocks, reply._text = response["blocks"], response["text"]
        return reply

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return "\n".join(_html(**block) for block in self._blocks)

    def plot(self, path: str | PathLike[str] | None = None) -> Figure:
        """Draw the answer, and save the figure if `path` names an .svg or .png file."""
        svg = self._svg or json.loads(_native.run(self._request, figure=True))["figure"]
        if svg is None:
            raise IncompleteError("this answer has no figure")
        if path is not None:
            _native.save(svg, path)
        return Figure(svg)


class Figure:
    """The figure of an answer, which a notebook shows."""

    def __init__(self, svg: str) -> None:
        self.svg = svg

    def save(self, path: str | PathLike[str]) -> None:
        """Save it as SVG or PNG, as the file's name says."""
        _native.save(self.svg, path)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return '<repliq figure: a notebook shows it, and .save("figure.png") saves it>'


def _wrapped(value: Any, owner: type, name: str) -> Any:
    if isinstance(value, list):
        return [_wrapped(item, owner, name) for item in value]
    return _declared(owner, name)(value) if isinstance(value, dict) else value


@cache
def _declared(owner: type, name: str) -> type[Record]:
    """Find the class that a field's annotation names, as in `list[Note] | None`."""
    annotation, classes = owner.__annotations__.get(name, ""), vars(sys.modules[owner.__module__])
    named = (classes.get(word) for word in re.findall(r"\w+", annotation))
    return next((c for c in named if isinstance(c, type) and issubclass(c, Record)), Record)


def _unwrapped(value: Any) -> Any:
    if isinstance(value, list):
        return [_unwrapped(item) for item in value]
    return value.to_dict() if isinstance(value, Record) else value


def _html(kind: str, content: Any) -> str:
    if kind != "table":
        return _TAGS[kind].format(escape(content))
    rows = [_row("th", content["header"]), *(_row("td", row) for row in content["rows"])]
    return f"<table>{''.join(rows)}</table>"


def _row(tag: str, cells: list[str]) -> str:
    sides = ["left", *["right"] * len(cells)]
    pairs = zip(sides, map(escape, cells), strict=False)
    inside = "".join(f'<{tag} style="text-align:{side}">{cell}</{tag}>' for side, cell in pairs)
    return f"<tr>{inside}</tr>" if cells else ""
