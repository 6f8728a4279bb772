"""The server that ties the routes, the files and the live updates together, behind the guards."""

import asyncio
import errno
import logging
import re
import socket
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from tornado.routing import URLSpec
from tornado.web import Application

from uno_firmware.errors import ResourceError
from uno_firmware.web.core import addresses, key_cookie, words
from uno_firmware.web.core.connections import LIMITS, MOST_CONNECTIONS, LimitedServer
from uno_firmware.web.core.guards import Guards, Throttle
from uno_firmware.web.core.handlers import (
    CatalogueHandler,
    FileHandler,
    LiveHandler,
    RouteHandler,
    Site,
)
from uno_firmware.web.core.keys import KeyRing
from uno_firmware.web.core.live import BEAT_SECONDS, Live
from uno_firmware.web.core.routes import Route
from uno_firmware.web.core.uploads import UploadHandler

SHARED = Path(__file__).with_name("static")
"""The scripts and styles that every page has in common. They are served under /shared/."""

T = TypeVar("T")

_MAX_MESSAGE_BYTES = 4096


class Server:
    """Fill in `routes` and `folders`, and then `listen`. A folder's key is its URL prefix."""

    _http: LimitedServer

    def __init__(self, keys: KeyRing, say: Callable[[str], None]) -> None:
        self.keys, self.guards, self.live = keys, Guards(keys), Live()
        self.routes, self.folders = list[Route](), {"/shared/": SHARED}
        self.words = words.Words(self.folders)
        self.host, self.port = "", 0
        self._say, self._reports = say, Throttle(burst=5, per_second=0.1)
        self._beating: asyncio.Task[None] | None = None

    @property
    def urls(self) -> list[str]:
        return addresses.urls(self.host, self.port)

    def listen(self, host: str, port: int) -> None:
        """Start serving on the running event loop, or move. Port 0 picks a free port."""
        listener = bind(host, port)
        self.close()
        self.host, self.port = host, listener.getsockname()[1]
        # Tornado would log each bad request with its contents, which could include a key.
        logging.getLogger("tornado").setLevel(logging.CRITICAL)
        application = Application(
            list(self._rules()),
            compress_response=True,
            static_hash_cache=False,  # So that a file that was edited shows at the next reload.
            websocket_max_message_size=_MAX_MESSAGE_BYTES,
            log_function=lambda handler: None,
        )
        self._http = LimitedServer(application, **LIMITS)
        application.settings["site"] = Site(
            host, self.port, self.guards, self.live, self.words, self._http, self._report
        )
        self._http.add_socket(listener)
        self._beating = asyncio.create_task(self._beat())

    def close(self) -> None:
        if self._beating:
            self._beating.cancel()
            self._beating = None
            self._http.stop()
            self._http.close_streams()

    def drop_revoked(self) -> None:
        """Hang up now on phones whose keys were revoked, without waiting for the next beat."""
        self.live.keep_only({phone.id for phone in self.keys.phones})

    def _rules(self) -> Iterator[URLSpec]:
        """Tornado takes the first rule that matches, so the most particular come first."""
        yield URLSpec("/api/live", LiveHandler)
        yield URLSpec(key_cookie.PATH, key_cookie.KeyCookieHandler)
        yield URLSpec(re.escape(words.PATH), CatalogueHandler)
        for path in sorted({route.path for route in self.routes}, key=lambda path: "{" in path):
            pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>[^/]*)", re.escape(path))
            by_method = {route.method: route for route in self.routes if route.path == path}
            takes_a_file = any(route.begin_upload for route in by_method.values())
            yield URLSpec(
                pattern, UploadHandler if takes_a_file else RouteHandler, {"routes": by_method}
            )
        yield URLSpec("/api/.*|[^/].*", RouteHandler, {"routes": {}})
        for start in sorted(self.folders, key=len, reverse=True):
            files = {"path": str(self.folders[start]), "default_filename": "index.html"}
            yield URLSpec(f"{start}(.*)", FileHandler, files)

    def _report(self, traceback: list[str]) -> None:
        """Log it line by line. As one line, a bug report would blank it from its first quote on.

        An error's message stays one line, since it may repeat what somebody typed.
        """
        if self._reports.take(""):
            for part in (f"The page met a fault: {traceback[0]}", *traceback[1:]):
                is_a_frame = part.startswith('  File "')
                for line in part.splitlines() if is_a_frame else [part.strip("\n")]:
                    self._say(line)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self.drop_revoked()
            self.live.beat(self.words.setting())


class ServerThread:
    """An event loop on a thread, for a program whose main thread has a loop of its own.

    Start a server on it with `thread.call(lambda: server.listen(host, port))`.
    """

    def __init__(self) -> None:
        self._ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        self._thread.start()
        self._ready.wait()

    def post(self, call: Callable[[], object]) -> None:
        """Have the thread make this call, without waiting for it."""
        self._loop.call_soon_threadsafe(call)

    def call(self, call: Callable[[], T]) -> T:
        """Have the thread make this call, and return its result or raise its error."""

        async def make_call() -> T:
            return call()

        return asyncio.run_coroutine_threadsafe(make_call(), self._loop).result()

    def stop(self) -> None:
        """End the thread. Its server must have been closed."""
        self.post(self._stopping.set)
        self._thread.join()

    async def _run(self) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        self._ready.set()
        await self._stopping.wait()


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=MOST_CONNECTIONS)
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise ResourceError(f"Port {port} is in use by another program.") from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise ResourceError(f"Cannot listen at {host}, port {port}: {cause}.") from None
    listener.setblocking(False)
    return listener
