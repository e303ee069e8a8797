"""The command: `pgnlike`, or `python -m pgnlike`."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only note a Ctrl-C, and act on it once the command has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(["pgnlike", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
