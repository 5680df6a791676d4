"""A TCP proxy on loopback, which can catch one connection at a chosen moment and cut it."""

import re
import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from support.served import PATIENCE_SECONDS

_POSTGRES_IS_IDLE = b"Z\0\0\0\5I"


@dataclass
class Trap:
    """It springs once `request` has been passed on or, given `reply`, as that answer comes back."""

    request: bytes
    reply: bytes | None = None
    # The last of the request is not passed on.
    is_lost: bool = False
    caught_in: "Proxy | None" = None
    sprung: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)
    _bait: threading.Lock = field(default_factory=threading.Lock)

    def claim(self, proxy):
        if is_first := self._bait.acquire(blocking=False):
            self.caught_in = proxy
        return is_first

    def hold(self):
        self.sprung.set()
        self.released.wait()


@contextmanager
def caught(proxies, request, reply=None, *, is_lost=False):
    """Yields a proxy in which one connection waits for an answer. It is then cut, and gets none."""
    trap = Trap(request, reply, is_lost)
    try:
        for proxy in proxies:
            proxy.trap = trap
        assert trap.sprung.wait(PATIENCE_SECONDS), f"Nothing sent {request} and got {reply}."
        yield trap.caught_in
    finally:
        for proxy in proxies:
            proxy.trap = None
        trap.released.set()


class Proxy:
    def __init__(self, target_port):
        self.target_port = target_port
        self.trap = None
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        _in_background(self._accept)

    def close(self):
        _hang_up(self._listener)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                _in_background(_Link(self).run, self._listener.accept()[0])


class _Link:
    def __init__(self, proxy):
        self._proxy = proxy
        # All of an HTTP request, or of a transaction, so far.
        self._request = b""
        self._is_caught = False

    def run(self, near):
        target = "127.0.0.1", self._proxy.target_port
        with near, suppress(OSError), socket.create_connection(target) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            back = _in_background(self._pump, far, near, self._pass_reply)
            self._pump(near, far, self._pass_request)
            back.join()

    def _pump(self, source, sink, pass_on):
        with suppress(OSError):
            while (data := source.recv(65_536)) and pass_on(data, sink):
                pass
        _hang_up(source, sink)

    def _pass_request(self, data, far):
        request = self._request = self._request + data
        trap = self._proxy.trap
        awaited = trap and not trap.reply and re.search(trap.request, request)
        if awaited and trap.claim(self._proxy):
            self._is_caught = True
            try:
                if not trap.is_lost:
                    far.sendall(data)
            finally:
                trap.hold()
            return False
        far.sendall(data)
        return True

    def _pass_reply(self, data, near):
        trap = self._proxy.trap
        awaited = trap and trap.reply and re.search(trap.request, self._request)
        if data.startswith(b"HTTP/") or data.endswith(_POSTGRES_IS_IDLE):
            self._request = b""
        if awaited and re.search(trap.reply, data, re.DOTALL) and trap.claim(self._proxy):
            trap.hold()
            return False
        if not self._is_caught:
            near.sendall(data)
        return True


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)


def _in_background(work, *arguments):
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
