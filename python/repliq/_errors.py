"""Refusals, one class for each kind."""

import json


class RepliqError(ValueError):
    """Input was refused. Its text gives the cause and a form that works."""

    code: str
    """The kind of fault, such as "ambiguous"."""
    help: str | None = None
    """A form that works."""
    field: str | None = None
    """The option at fault."""


class UnreadableError(RepliqError):
    """The input is in no form that repliq reads."""

    code = "unreadable"


class AmbiguousError(RepliqError):
    """The input could mean more than one thing."""

    code = "ambiguous"


class ImpossibleError(RepliqError):
    """No study could have produced the input, or it is outside an option's range."""

    code = "impossible"


class IncompleteError(RepliqError):
    """The input lacks something that the question needs."""

    code = "incomplete"


class TooLargeError(RepliqError):
    """The input is past a stated limit."""

    code = "too_large"


class FileError(RepliqError):
    """A file could not be opened, read or written."""

    code = "io"


class RepliqWarning(UserWarning):
    """Some rows of a data frame have a fault, and so no answer."""


def from_json(message: str, details: str) -> RepliqError:
    """Make the exception for one of the library's refusals."""
    given = json.loads(details)
    kinds = {kind.code: kind for kind in RepliqError.__subclasses__()}
    error = kinds[given["code"]](message)
    error.help, error.field = given["help"], given["field"]
    return error
