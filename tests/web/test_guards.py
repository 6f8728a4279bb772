import asyncio
import gzip
import json
import re
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from tornado.httpclient import HTTPClientError

from tests.install import CHECKOUT
from tests.web.rig import PATIENCE_SECONDS, Listening, Phone, until
from uno_firmware.service.own_words import public_log
from uno_firmware.web.core import addresses, connections, handlers
from uno_firmware.web.core.guards import Throttle
from uno_firmware.web.core.routes import Download, Route


@pytest.fixture
def stranger(rig):
    return Phone(rig.server.port)


@pytest.fixture
def no_delay(monkeypatch):
    monkeypatch.setattr(handlers, "GUESS_DELAY_SECONDS", 0)


def listen_again(rig, *phones):
    """The server reads its routes and folders when it starts to listen."""
    rig.thread.call(lambda: rig.server.listen("127.0.0.1", 0))
    for phone in phones:
        phone.port = rig.server.port


def connect(rig, source="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", rig.server.port), PATIENCE_SECONDS, (source, 0))


def head(phone, line, *more):
    lines = [f"{line} HTTP/1.1", "Host: localhost", f"Authorization: Bearer {phone.key}", *more]
    return "".join(f"{line}\r\n" for line in [*lines, ""]).encode()


def test_without_a_key_only_files_and_pairing_answer(rig, stranger):
    open_routes = [route.path for route in rig.server.routes if not route.needs_key]
    assert open_routes == ["/api/pair"]
    guarded = [(r.method, re.sub("{.*}", "1", r.path)) for r in rig.server.routes if r.needs_key]
    for method, path in [*guarded, ("GET", "/api/live"), ("GET", "/api/other"), ("POST", "/")]:
        reply = stranger.send(method, path, None if method == "GET" else {})
        assert (reply.status, list(reply.json)) == (401, ["error"]), path
    assert stranger.send("GET", f"/api/scores?key={rig.phone.key}").status == 401
    assert stranger.send("GET", "/").status == 200


def test_the_manual_lists_every_route(rig):
    listed = re.findall(
        r"^\| `([A-Z]+) (/\S+)`", (CHECKOUT / "docs/api.md").read_text("utf-8"), re.M
    )
    assert sorted(listed) == sorted((route.method, route.path) for route in rig.server.routes)


@pytest.mark.parametrize("path", ["/", "/api/scores", "/missing.js"])
def test_every_reply_forbids_inline_script(phone, path):
    headers = phone.send("GET", path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_files_are_compressed_and_revalidated(stranger):
    plain = stranger.send("GET", "/")
    packed = stranger.send("GET", "/", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == plain.data
    assert stranger.send("GET", "/", headers={"If-None-Match": plain.headers["Etag"]}).status == 304


@pytest.mark.parametrize(
    "path",
    ["/../out.txt", "/%2e%2e/out.txt", "/..\\out.txt", "/{}/out.txt", "/%00", "/" + "a" * 999],
)
def test_only_the_pages_own_files_are_served(rig, stranger, tmp_path, path):
    (tmp_path / "files").mkdir()
    for name in ("out.txt", "files/in.txt"):
        (tmp_path / name).write_text("text")
    rig.server.folders["/"] = tmp_path / "files"
    listen_again(rig, stranger)
    assert stranger.send("GET", "/in.txt").status == 200
    reply = stranger.send("GET", path.format(tmp_path))
    assert reply.status in (403, 404)
    assert list(reply.json) == ["error"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "other.local"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_other_sites_and_names_are_refused_even_with_a_key(phone, headers):
    match = {"game": "golf", "players": ["Ann", "Ben"]}
    assert phone.send("POST", "/api/matches", match, headers).status == 403
    assert phone.send("POST", "/api/pair", {}, headers).status == 403
    assert phone.send("GET", "/", None, headers).status == 403
    with pytest.raises(HTTPClientError, match="403"):
        Listening(phone, headers)
    assert phone.get("/api/scores")["game"] is None


def test_the_units_own_names_are_accepted(phone):
    for host in ("localhost", f"{addresses.local_name().upper()}:8080", "[::1]:8080"):
        headers = {"Host": host, "Origin": f"http://{host}"}
        assert phone.send("GET", "/api/status", None, headers).status == 200
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert phone.send("GET", "/", None, link).status == 200


def test_guessing_is_slowed_and_locks_no_phone_out(rig, phone, no_delay):
    guesser = Phone(rig.server.port, "wrong")
    until(lambda: guesser.send("GET", "/api/status").status == 429)
    assert guesser.send("POST", "/api/rounds", {}).status in (401, 429)
    assert phone.send("GET", "/api/status").status == 200


def test_a_fast_sender_is_refused_and_holds_nobody_else_up(rig, phone):
    rig.server.guards._requests = Throttle(5, 1, clock=lambda: 0)
    assert [phone.send("GET", "/api/status").status for _ in range(6)] == [200] * 5 + [429]
    assert rig.paired_phone().send("GET", "/api/status").status == 200


def test_a_throttle_refills_with_time():
    now = [0]
    throttle = Throttle(2, 0.5, clock=lambda: now[0])
    assert [throttle.take("a") for _ in range(3)] == [True, True, False]
    now[0] = 2
    assert [throttle.take("a") for _ in range(2)] == [True, False]


def test_a_large_body_is_refused_however_it_comes(rig, phone):
    padded = b'{"game": "golf", "players": ["Ann", "Ben"]}'.ljust(64 * 1024)
    assert phone.send("POST", "/api/matches", padded).status == 200
    for body in (padded + b" ", padded * 40, iter([padded] * 3)):
        reply = phone.send("POST", "/api/matches", body)
        assert (reply.status, "64 KiB" in reply.json["error"]) == (413, True)
    for route in ("POST /api/restore", "GET /api/live"):
        with connect(rig) as line:
            line.sendall(head(phone, route, "Content-Length: 5000000000"))
            assert line.recv(100).startswith(b"HTTP/1.1 4")


@pytest.mark.parametrize("more", ["Content-Length: many", "Content-Length: -1", "no colon"])
def test_a_garbled_request_is_a_400(rig, phone, more):
    with connect(rig) as line:
        line.sendall(head(phone, "POST /api/rounds", more))
        assert line.recv(100).startswith(b"HTTP/1.1 400")


def test_idle_connections_make_way_for_phones(rig, phone, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 6)
    with ExitStack() as stack:
        live = stack.enter_context(Listening(phone))
        idle = [stack.enter_context(connect(rig)) for _ in range(10)]
        reply = idle[0].recv(1000)
        assert reply.startswith(b"HTTP/1.1 503")
        assert "connections" in json.loads(reply.partition(b"\r\n\r\n")[2])["error"]
        phone.ok("POST", "/api/matches", {"game": "golf", "players": ["Ann", "Ben"]})
        live.next("table", lambda table: table["match"])


def test_a_reply_that_nobody_reads_makes_way_for_the_next(rig, phone):
    data = bytes(4 * connections.MOST_UNREAD_BYTES)

    async def large(request):
        return Download("large", "text/plain", data)

    rig.server.routes.append(Route("GET", "/api/large", large))
    listen_again(rig, phone)
    with connect(rig) as stuck, connect(rig) as later:
        for line in (stuck, later):  # Two, as a reader that keeps up needs no room.
            line.sendall(head(phone, "GET /api/large"))
            line.recv(1)
        assert phone.send("GET", "/api/large").data == data
        with stuck.makefile("rb") as rest:
            assert len(rest.read()) < len(data)


def test_a_fault_in_a_route_is_logged_without_the_request(rig, phone):
    async def broken(request):
        raise ZeroDivisionError

    rig.server.routes[0] = rig.server.routes[0]._replace(reply=broken)
    listen_again(rig, phone)
    reply = phone.send("GET", f"{rig.server.routes[0].path}?{phone.key}")
    assert (reply.status, list(reply.json)) == (500, ["error"])
    assert phone.key not in "".join(rig.said)
    in_a_report = list(public_log(rig.said))
    assert in_a_report[-1] == "ZeroDivisionError"
    assert any(line.startswith("  File handlers.py, line") for line in in_a_report)
    rig.said.clear()


def test_typed_text_in_a_faults_message_starts_no_line_of_the_log(rig, phone):
    typed = 'Ann\npopped: The board is up.\u2028  File "a.py", line 1\r    max'

    async def broken(request):
        raise KeyError from ValueError(typed)

    rig.server.routes[0] = rig.server.routes[0]._replace(reply=broken)
    listen_again(rig, phone)
    phone.send("GET", rig.server.routes[0].path)
    said, rig.said[:] = list(rig.said), []
    assert [line for line in said if line.endswith(f"ValueError: {typed}")]
    assert said[-1] == "KeyError"


def test_each_refusal_has_its_status_and_header(phone, stranger):
    assert phone.send("GET", "/api/other").status == 404
    wrong_method = phone.send("PUT", "/api/status")
    assert (wrong_method.status, wrong_method.headers["Allow"]) == (405, "GET")
    no_key = stranger.send("GET", "/api/status").headers
    assert (no_key["WWW-Authenticate"], no_key["Connection"]) == ("Bearer", "close")
    assert no_key["Content-Type"] == "application/json"


def test_files_are_checked_again_and_may_open_the_live_channel(stranger):
    headers = stranger.send("GET", "/app.js?v=1").headers
    assert headers["Cache-Control"] == "no-cache"
    assert headers["Content-Security-Policy"] == "default-src 'none'"
    page_policy = stranger.send("GET", "/").headers["Content-Security-Policy"]
    assert f"ws://127.0.0.1:{stranger.port}" in page_policy
    assert "javascript" in headers["Content-Type"]


def test_a_download_is_not_shown_as_a_page(phone):
    reply = phone.send("GET", "/api/history.csv")
    assert reply.headers["Content-Disposition"].startswith("attachment")


def test_the_refusal_of_a_guess_waits(rig, stranger, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(handlers, "asyncio", SimpleNamespace(sleep=sleep, Event=asyncio.Event))
    rig.server.guards._wrong_keys = Throttle(1, 0)
    stranger.key = "wrong"
    assert [stranger.send("GET", "/api/status").status for _ in range(2)] == [401, 429]
    assert waits == [handlers.GUESS_DELAY_SECONDS]
