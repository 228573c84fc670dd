"""Exit statuses and messages. They are apart from the options, which need argparse."""

import sys
from contextlib import suppress

YES, NO, BAD_INPUT, GAVE_UP = range(4)


def tell(message: str) -> None:
    with suppress(OSError):
        print(f"gridescape: {message}", file=sys.stderr)
