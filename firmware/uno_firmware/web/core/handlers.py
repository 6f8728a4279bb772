"""Tornado's handlers for the routes, the files and the WebSocket, with the guards in front of all.

Tornado finds the handler for a path. The guards then see the request's headers before any of its
body is read, so a stranger cannot make the server hold a large body.
"""

import asyncio
import json
import mimetypes
import traceback
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, cast

from tornado.http1connection import HTTP1Connection
from tornado.iostream import IOStream, StreamBufferFullError, StreamClosedError
from tornado.web import HTTPError, RequestHandler, StaticFileHandler, stream_request_body
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from uno_firmware.errors import InputError
from uno_firmware.language import catalogues
from uno_firmware.language.phrases import ENGLISH, tr
from uno_firmware.web.core import addresses, words, wrong_host
from uno_firmware.web.core.connections import LimitedServer
from uno_firmware.web.core.guards import HEADERS, POLICY, Guards, GuessingError, WrongHostError
from uno_firmware.web.core.live import UNRULY, Listener, Live
from uno_firmware.web.core.routes import (
    MAX_BODY_BYTES,
    Download,
    RefusalError,
    Request,
    Route,
    parse_object,
)

GUESS_DELAY_SECONDS = 0.5
PROTOCOL = "uno-madness"

_MAX_UNSENT_BYTES = 512 * 1024

# Python's own table. The shared one follows Windows' registry, which may call a script plain text.
_FILE_TYPES = mimetypes.MimeTypes()
_FILE_CHUNK_BYTES = 64 * 1024  # How much of a file Tornado sends at a time.


class Site(NamedTuple):
    """What the handlers need of their server. They find it in the application's settings."""

    host: str
    port: int
    guards: Guards
    live: Live
    words: words.Words
    connections: LimitedServer
    report_fault: Callable[[list[str]], None]


@stream_request_body
class GuardedHandler(RequestHandler):
    """Checks the site and then `admit`, and sends every refusal as JSON."""

    phone = ""
    """The id of the sender's key, once `require_key` has accepted it."""
    language = ENGLISH
    """The language that the sender asked for. Phrases are translated as they are sent."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.site: Site = self.settings["site"]
        self.address = self.request.remote_ip or ""
        self.connection = cast(HTTP1Connection, self.request.connection)
        self.stream: IOStream = self.connection.stream

    def admit(self) -> None:
        """Raise a `RefusalError` if this request may not go on."""
        raise NotImplementedError

    def asked_language(self) -> str:
        return self.request.headers.get(words.HEADER, "")

    async def prepare(self) -> None:
        reached_at = "" if self.stream.closed() else self.stream.socket.getsockname()[0]
        try:
            self.site.guards.check_site(self.request.headers, reached_at, self.site.host.lower())
            self.language = await self.site.words.language(self.asked_language())
            self.admit()
        except WrongHostError as refusal:
            await self._point_to(reached_at, refusal)
        except RefusalError as refusal:
            await self.refuse(refusal, unread=True)

    async def _point_to(self, address: str, refusal: RefusalError) -> None:
        """A person whose browser came by the wrong name gets a page with the address to use."""
        headers = self.request.headers
        if self.request.method != "GET" or "text/html" not in headers.get("Accept", ""):
            return await self.refuse(refusal, unread=True)
        code = words.browser_language(headers.get("Accept-Language", ""))
        url, language = addresses.url(address, self.site.port), await self.site.words.language(code)
        self.set_status(refusal.status)
        self.set_header("Connection", "close")
        return self.send("text/html; charset=utf-8", wrong_host.page(url, language))

    def bearer_key(self) -> str:
        scheme, _, key = self.request.headers.get("Authorization", "").partition(" ")
        return key.strip() if scheme.lower() == "bearer" else ""

    def require_key(self, otherwise: str = "") -> None:
        """The key comes from the Authorization header, or else is `otherwise`."""
        self.phone = self.site.guards.phone_with(self.bearer_key() or otherwise, self.address)
        self.site.connections.with_key.add(self.stream)

    def admit_to_file(self) -> None:
        """Anyone may read the page's own files, at a fair pace."""
        if self.request.method not in ("GET", "HEAD"):
            self.require_key()
            raise RefusalError(404, "There is no such route.")
        self.site.guards.check_pace(self.address)
        self.connection.set_max_body_size(0)

    async def refuse(self, refusal: RefusalError, *, unread: bool = False) -> None:
        """With `unread`, the rest of the request is never read, so the connection must end."""
        if isinstance(refusal, GuessingError):
            await asyncio.sleep(GUESS_DELAY_SECONDS)
        if unread:
            self.set_header("Connection", "close")
            self.site.connections.linger(self.stream)
        if refusal.status == 401:
            self.set_header("WWW-Authenticate", "Bearer")
        self.set_status(refusal.status)
        self.send_json({"error": str(refusal), **refusal.more})

    def send_json(self, data: object) -> None:
        self.send("application/json", json.dumps(self.language.say_all(data)).encode())

    def send(self, content_type: str, data: bytes) -> None:
        self.set_header("Content-Type", content_type)
        self.site.connections.limit_unread(self.stream, len(data), self.finish(data))

    def decode_argument(self, value: bytes, name: str | None = None) -> str:
        """Never fail, or Tornado would answer a garbled path before the guards had seen it."""
        return value.decode(errors="replace")

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        fault = tr("The server met a fault of its own. The log says more.")
        self.send_json({"error": fault if status_code >= 500 else f"{self._reason}."})

    def log_exception(self, *exc_info: Any) -> None:
        """Log the traceback alone. Tornado would add the URL, which could hold a key."""
        if not isinstance(exc_info[1], HTTPError):
            self.site.report_fault(traceback.format_exception(*exc_info))


class RouteHandler(GuardedHandler):
    """Answers one path of the API, with the `Route` for the request's method."""

    def initialize(self, routes: Mapping[str, Route]) -> None:
        self._routes = routes
        self._body, self.gone = bytearray(), asyncio.Event()

    def admit(self) -> None:
        """The key is checked first, so that a stranger cannot learn which routes exist."""
        route = self._routes.get(self.request.method or "")
        if route and not route.needs_key:
            self.site.guards.check_pace(self.address)
        else:
            self.require_key()
        if not self._routes:
            raise RefusalError(404, "There is no such route.")
        if not route:
            self.set_header("Allow", methods := ", ".join(self._routes))
            raise RefusalError(405, f"That route takes {methods}, not {self.request.method}.")
        self.route = route
        length = self.request.headers.get("Content-Length", "0")
        if not (length.isascii() and length.isdecimal() and len(length) < 20):
            raise RefusalError(400, "Content-Length is not a whole number.")
        self.check_size(int(length))

    def data_received(self, chunk: bytes) -> Awaitable[None] | None:
        """A body that is sent in chunks states no length, so each chunk is checked as well."""
        try:
            self.check_size(len(self._body) + len(chunk))
        except RefusalError as refusal:
            return self.refuse(refusal, unread=True)
        self._body += chunk
        return None

    async def get(self, **parts: str) -> None:
        if self._finished:  # Its last chunk was refused.
            return None
        body, self._body = bytes(self._body), bytearray()
        request = Request(self.address, self.phone, parts, body, self.gone)
        try:
            reply = await self.route.reply(request)
        except RefusalError as refusal:
            return await self.refuse(refusal)
        except InputError as error:
            return await self.refuse(RefusalError(400, str(error)))
        if isinstance(reply, Download):
            self.set_header("Content-Disposition", f'attachment; filename="{reply.name}"')
            return self.send(reply.content_type, reply.data)
        return self.send_json(reply)

    head = post = put = patch = delete = options = get

    def compute_etag(self) -> None:
        """A route's reply is never cached, so hashing it would be wasted work."""

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self.gone.set()
        self.on_finish()

    def on_finish(self) -> None:
        if self.site.connections.uploader is self:
            self.site.connections.uploader = None

    def check_size(self, size: int) -> None:
        if size > (most := self.route.max_bytes):
            raise RefusalError(413, f"The body is too large. The limit is {most // 1024} KiB.")
        if size > MAX_BODY_BYTES:
            if self.site.connections.uploader not in (None, self):
                raise RefusalError(429, "Another upload is under way. Try again in a moment.")
            self.site.connections.uploader = self


class FileHandler(GuardedHandler, StaticFileHandler):
    """Serves a folder of the page's own files, which need no key."""

    def admit(self) -> None:
        self.admit_to_file()

    def flush(self, include_footers: bool = False) -> "asyncio.Future[None]":
        """Hold a file to the same limits on unread replies as a route."""
        sending = super().flush(include_footers)
        self.site.connections.limit_unread(self.stream, _FILE_CHUNK_BYTES, sending)
        return sending

    @classmethod
    def get_content_version(cls, abspath: str) -> str:
        """The file's ETag. Tornado's own has 128 digits, where 16 tell two versions apart."""
        return super().get_content_version(abspath)[:16]

    def get_content_type(self) -> str:
        return _FILE_TYPES.guess_type(self.absolute_path or "")[0] or "application/octet-stream"

    def set_extra_headers(self, path: str) -> None:
        # Before version 15.4, Safari does not count a WebSocket as 'self'.
        sockets = f"connect-src 'self' ws://{self.request.headers['Host']}"
        # Only a page loads anything by its own policy. The rest get a short one that allows
        # nothing, since the headers of many small files add up to a good part of the first load.
        is_page = self.get_content_type() == "text/html"
        policy = f"{POLICY}; {sockets}" if is_page else "default-src 'none'"
        self.set_header("Content-Security-Policy", policy)
        self.set_header("Cache-Control", "no-cache")


class CatalogueHandler(GuardedHandler):
    """Serves the script with this phone's language. Like the page's files, it needs no key."""

    def admit(self) -> None:
        self.admit_to_file()

    async def get(self) -> None:
        choice = self.get_cookie(words.COOKIE) or ""
        if choice in catalogues.codes():
            # Safari keeps a cookie for only a week if a script set it, so the server renews it.
            self.set_cookie(words.COOKIE, choice, expires_days=400, samesite="Lax")
        accepted = self.request.headers.get("Accept-Language", "")
        self.send("text/javascript; charset=utf-8", await self.site.words.script(choice, accepted))

    head = get


class LiveHandler(GuardedHandler, WebSocketHandler):
    """One page's `live.Socket`. Browsers cannot add headers, so the key may come as a protocol."""

    _listener: Listener | None = None

    def asked_language(self) -> str:
        return self.get_query_argument("language", "")

    def admit(self) -> None:
        offered = self.request.headers.get("Sec-WebSocket-Protocol", "").split(",")
        self.require_key(otherwise="".join(offered[1:2]).strip())
        if self.request.headers.get("Upgrade", "").lower() != "websocket":
            raise RefusalError(400, "This route is a WebSocket.")
        self.connection.set_max_body_size(0)

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return PROTOCOL if PROTOCOL in subprotocols else None

    def open(self, *args: str, **kwargs: str) -> None:
        self.stream.max_write_buffer_size = _MAX_UNSENT_BYTES
        self.set_nodelay(True)
        self._listener = self.site.live.join(
            self.phone, self, self.language if self.asked_language() else None
        )

    def on_message(self, message: str | bytes) -> None:
        if self._listener and self._keeps_pace():
            try:
                parsed = parse_object(message)
            except RefusalError:
                self.site.live.leave(self._listener, UNRULY)
            else:
                self.site.live.hear(self._listener, parsed)

    def on_ping(self, data: bytes) -> None:
        self._keeps_pace()

    on_pong = on_ping

    def on_close(self) -> None:
        if self._listener:
            self.site.live.leave(self._listener)

    def send_text(self, text: str) -> "asyncio.Future[None]":
        """A page that cannot take the message is cut off."""
        with suppress(WebSocketClosedError, StreamClosedError, StreamBufferFullError):
            return self.write_message(text)
        self.stream.close()
        return asyncio.Future()

    def hang_up(self, code: int) -> None:
        with suppress(StreamBufferFullError):
            self.close(code)

    def _keeps_pace(self) -> bool:
        try:
            self.site.guards.check_pace(self.phone)
        except RefusalError:
            self.close(UNRULY)
            # A polite close would go on reading the flood until the sender agreed to stop.
            self.stream.close()
            return False
        return True
