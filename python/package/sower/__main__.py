"""The `sower` command."""

import signal
import sys

from ._sower import run_command


def main() -> int:
    # Python's handler would not run until the command had returned.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
