"""What answers are made of, and how they show themselves."""

from __future__ import annotations

import json
import re
import sys
from functools import cache, cached_property
from html import escape
from os import PathLike
from os.path import expanduser
from typing import TYPE_CHECKING, Any, Self

from . import _native
from ._errors import IncompleteError

_DECODER = json.JSONDecoder()
_TAGS = {
    "heading": "<h4>{}</h4>",
    "paragraph": "<p>{}</p>",
    "formula": "<pre>{}</pre>",
    "note": "<p><em>Note:</em> {}</p>",
    "footnote": "<p><small>{}</small></p>",
}


class Record:
    """An object of an answer's JSON, with its fields as attributes."""

    def __init__(self, text: str) -> None:
        self._json = text

    @cached_property
    def _fields(self) -> dict[str, str]:
        return dict(_native.members(self._json))

    if not TYPE_CHECKING:
        # Most fields are never looked at, so each is read when it is first asked for.
        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or name not in self._fields:
                raise AttributeError(f"{type(self).__name__} has no {name}", name=name, obj=self)
            value = vars(self)[name] = self[name]
            return value

    def __getitem__(self, name: str) -> Any:
        return _read(self._fields[name], type(self), name)

    def __dir__(self) -> list[str]:
        return [*{*super().__dir__(), *self._fields}]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={self[name]!r}" for name in self.to_dict())
        return f"{type(self).__name__}({fields})"

    def to_dict(self) -> dict[str, Any]:
        """Return it as the dictionaries and lists of its JSON."""
        return dict(json.loads(self._json))


class Reply(Record):
    """A whole answer. It prints as the command line prints it."""

    _request: str
    _svg: str | None
    _words: tuple[str, str] | None

    @classmethod
    def _of(cls, request: str) -> Self:
        answer, words, svg = _native.run(request, False, False)
        reply = cls(answer)
        reply._request, reply._words, reply._svg = request, words, svg
        return reply

    def _blocks_and_text(self) -> tuple[str, str]:
        self._words = self._words or _native.run(self._request, words=True, figure=False)[1]
        assert self._words
        return self._words

    def __repr__(self) -> str:
        return self._blocks_and_text()[1].rstrip()

    def _repr_html_(self) -> str:
        return "\n".join(_html(**block) for block in json.loads(self._blocks_and_text()[0]))

    def plot(self, path: str | PathLike[str] | None = None) -> Figure:
        """Draw the answer, and save the figure if `path` names an .svg or .png file."""
        svg = self._svg or _native.run(self._request, words=False, figure=True)[2]
        if svg is None:
            raise IncompleteError("this answer has no figure")
        if path is not None:
            Figure(svg).save(path)
        return Figure(svg)


class Figure:
    """The figure of an answer, which a notebook shows."""

    def __init__(self, svg: str) -> None:
        self.svg = svg

    def save(self, path: str | PathLike[str]) -> None:
        """Save it as SVG or PNG, as the file's name says."""
        _native.save(self.svg, expanduser(path))

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return '<repliq figure: a notebook shows it, and .save("figure.png") saves it>'


def _read(text: str, owner: type, name: str) -> Any:
    if text[0] == "[":
        return [_read(item, owner, name) for item in _native.members(text)]
    return _declared(owner, name)(text) if text[0] == "{" else _DECODER.raw_decode(text)[0]


@cache
def _declared(owner: type, name: str) -> type[Record]:
    """Find the class that a field's annotation names, as in `list[Note] | None`."""
    annotation, classes = owner.__annotations__.get(name, ""), vars(sys.modules[owner.__module__])
    named = (classes.get(word) for word in re.findall(r"\w+", annotation))
    return next((c for c in named if isinstance(c, type) and issubclass(c, Record)), Record)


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
