"""A cache in the process's own memory. Django's is bounded by count, and pages vary in size."""

import threading
from collections import OrderedDict


class Shelf:
    """The bodies used most recently, up to a total size. Each is good for one stamp."""

    def __init__(self, most_bytes: int) -> None:
        self._most, self._size = most_bytes, 0
        self._bodies: OrderedDict[object, tuple[str | None, bytes]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: object, stamp: str) -> bytes | None:
        with self._lock:
            kept_stamp, body = self._bodies.get(key, (None, b""))
            if kept_stamp != stamp:
                return None
            self._bodies.move_to_end(key)
            return body

    def put(self, key: object, stamp: str, body: bytes) -> None:
        if len(body) > self._most:
            return
        with self._lock:
            self._size += len(body) - len(self._bodies.pop(key, (None, b""))[1])
            self._bodies[key] = stamp, body
            while self._size > self._most:
                self._size -= len(self._bodies.popitem(last=False)[1][1])
