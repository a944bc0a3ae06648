"""The `octello` command."""

import signal
import sys

from ._octello import run_command


def main() -> int:
    """Runs the command with this process's arguments, and returns its exit status."""
    # Python's handler would wait for the command to return, and so ignore Ctrl-C.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["octello", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
