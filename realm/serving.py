"""The processes of a running site: granian's web workers and the background worker."""

import errno
import gc
import logging
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.urls import get_resolver
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import MPServer, MTServer, Server

from realm import database, lifeline

_log = logging.getLogger(__name__)


def free_address(host: str, port: int) -> str:
    """The numeric address to listen on. Granian itself would share a busy port in silence."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda each: each[0])
        socket.create_server(address, family=family).close()
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what is using it, or choose another "
                "with --port."
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
    return str(address[0])


def serve(address: str, port: int, workers: int, on_ready: Callable[[], None]) -> None:
    """Serves until SIGINT or SIGTERM."""
    _load_before_forking()
    server = _server(address, port, workers)
    server.on_startup(on_ready)
    # Granian replaces a dead worker, but gives up altogether if that one soon dies too.
    while _gives_up(server):
        _log.error("The web workers keep dying; starting them afresh.")
        server = _server(address, port, workers)


def _load_before_forking() -> None:
    """The code is then shared between workers, and a fault in it shows now."""
    import_module("realm.wsgi")
    get_resolver().check()
    database.disconnect()
    gc.freeze()  # Or each worker's collector would walk it all, and so copy it.


def _gives_up(server: MPServer | MTServer) -> bool:
    try:
        server.serve(target_loader=partial(_application, os.getpid()), wrap_loader=False)
    except SystemExit:
        if not server.interrupt_children:
            raise
        time.sleep(1)
    return not server.interrupt_signal


def _server(address: str, port: int, workers: int) -> MPServer | MTServer:
    return Server(
        "realm.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=1,  # More threads only queue for SQLite's one writer, and unfairly.
        backpressure=1024,  # Counts idle keep-alive connections too.
        websockets=False,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=lifeline.GRACE,
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {"_granian": {}}, **_logging()},
    )


def _logging() -> dict[str, Any]:
    return {key: settings.LOGGING[key] for key in ("formatters", "handlers", "root")}


def _application(parent: int) -> Any:
    lifeline.end_with(parent)
    return import_module("realm.wsgi").application


@contextmanager
def background_worker() -> Iterator[None]:
    """Keeps `realm worker` running for as long as the block lasts."""
    stopping = threading.Event()
    keeper = threading.Thread(target=_keep, args=[_start_worker(), stopping])
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def _start_worker() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", lifeline.__name__, str(os.getpid()), "worker"],
        cwd=Path(__file__).parent.parent,
        env={**os.environ, "REALM_DATA_DIR": str(settings.REALM_DATA_DIR)},
        stdin=subprocess.DEVNULL,
    )


def _keep(worker: subprocess.Popen[bytes], stopping: threading.Event) -> None:
    while not stopping.wait(0.5):
        if worker.poll() is not None and not stopping.wait(2):
            _log.warning("The worker ended with status %s; starting another.", worker.returncode)
            worker = _start_worker()
    worker.terminate()
    try:
        worker.wait(lifeline.GRACE)
    except subprocess.TimeoutExpired:
        worker.kill()
        worker.wait()
