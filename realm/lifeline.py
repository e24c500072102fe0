"""Ties a child's life to `start`, which cannot stop its children if it is killed outright."""

import os
import signal
import sys
import threading
import time

from realm import cli

GRACE = 8  # Seconds for work in hand; a container is killed after ten.


def end_with(parent: int) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.25)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    end_with(int(sys.argv[1]))
    sys.exit(cli.main(sys.argv[2:]))
