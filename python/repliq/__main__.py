"""The `repliq` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command line, and return its exit status."""
    # Python's own handler would wait until the command was over.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["repliq", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
