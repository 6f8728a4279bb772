"""Updating from the page. A folder stands for the card, and the unit behind it is virtual."""

import errno
import socket
import time
import tracemalloc
from types import SimpleNamespace

import pytest

from tests.install.updates import RUNNING, needs_ssh_keygen, new_key, update
from tests.web.cards import pretend_card
from tests.web.rig import Phone, Rig, until
from uno_firmware import __version__
from uno_firmware.control.consent import REBOOT_SECONDS
from uno_firmware.service import card
from uno_firmware.update import MAX_BYTES
from uno_firmware.web.api import update as api
from uno_firmware.web.core import connections, uploads

pytestmark = needs_ssh_keygen


@pytest.fixture
def key(tmp_path, monkeypatch):
    return pretend_card(tmp_path / "card", monkeypatch)


def _left():
    return [file.name for file in card.UPLOAD.parent.iterdir()]


def _begin(phone, size, sent=b""):
    """An upload of which only `sent` has gone so far."""
    connection = socket.create_connection(("127.0.0.1", phone.port), timeout=20)
    head = f"Host: localhost\r\nAuthorization: Bearer {phone.key}\r\nContent-Length: {size}"
    connection.sendall(f"POST /api/update HTTP/1.1\r\n{head}\r\n\r\n".encode() + sent)
    return connection


def _status_before_the_body(phone, size=1000):
    with _begin(phone, size) as connection:
        return int(connection.recv(100).split()[1])


def test_the_card_and_the_page_agree_on_the_paths():
    from card import layout

    ours = card.SIGNERS, card.UPLOAD, card.FOLDER / card.BUILD_FILE
    theirs = layout.SIGNERS, layout.UPLOAD, layout.RUNNING_BUILD
    assert tuple(path.as_posix() for path in ours) == theirs
    assert (card.FOLDER / card.UPDATE_NEWS_FILE).as_posix() == layout.UPDATE_NEWS


def test_a_yes_hands_the_file_to_the_card_and_no_round_starts_before_the_reboot(key, rig, phone):
    pending = phone.begin("POST", "/api/update", file := update(key))
    rig.until_asked()
    status = phone.get("/api/status")
    assert (status["question"]["headline"], *status["question"]["details"]) == (
        "Update the unit?",
        "Version 0.3.0",
    )
    assert "update this unit" in status["host"]["lines"][0]["words"]
    assert not card.UPLOAD.exists()
    rig.press_knob()
    assert pending.result().json == {"version": "0.3.0", "committed": 2000}
    assert (_left(), card.UPLOAD.read_bytes()) == ([card.UPLOAD.name], file)
    assert phone.get("/api/update")["waiting"]
    rig.act("turn", amount=24)
    rig.wait(3)
    assert phone.get("/api/status")["clicks"] == 0
    rig.wait(int(REBOOT_SECONDS))  # If the reboot never comes, the unit can be played again.
    rig.start_round()
    assert _status_before_the_body(phone) == 409


def test_a_no_or_a_hang_up_at_the_question_leaves_nothing(key, rig, phone):
    pending = phone.begin("POST", "/api/update", file := update(key))
    rig.until_asked()
    rig.act("hold")
    rig.wait(3)
    assert (pending.result().status, _left()) == (403, [])
    with _begin(phone, len(file), file):
        rig.until_asked()
    until(lambda: rig.wait(0) and not _left())
    assert not phone.get("/api/status")["asking"]


def test_a_bad_file_is_refused_with_its_cause_and_nobody_is_asked(key, phone, tmp_path):
    for file, cause in [
        (b"", "cut short"),
        (b"A photograph", "not an update file"),
        (update(key)[:-5], "cut short"),
        (update(new_key(tmp_path / "another")), "not signed by"),
        (update(key, *RUNNING), "already"),
        (update(key, system=2), "newer operating system"),
    ]:
        reply = phone.send("POST", "/api/update", file)
        assert (reply.status, cause in reply.json["error"], _left()) == (400, True, [])


def test_what_cannot_succeed_is_refused_before_its_body_is_read(key, rig, phone, monkeypatch):
    assert _status_before_the_body(Phone(phone.port, "wrong")) == 401
    assert _status_before_the_body(phone, MAX_BYTES + 1) == 413
    assert phone.send("POST", "/api/update", iter([b"no length"])).status == 411
    room = SimpleNamespace(free=api.SPARE_BYTES + 999)
    monkeypatch.setattr(api.shutil, "disk_usage", lambda path: room)
    assert _status_before_the_body(phone) == 507
    rig.thread.call(rig.served.link.disconnect)
    assert _status_before_the_body(phone) == 503
    assert "boot partition" in phone.get("/api/update")["why_not"]
    (card.FOLDER / card.NOTICE_FILE).write_text(card.Notice.STORAGE_RUINED)
    assert "ruined" in phone.send("POST", "/api/update", b"x").json["error"]
    assert _left() == []


def test_one_upload_at_a_time_and_a_cut_or_stalled_one_makes_way(key, phone, monkeypatch):
    with _begin(phone, 1000, b"part"):
        until(_left)
        assert (_status_before_the_body(phone), len(_left())) == (429, 1)
    until(lambda: not _left())
    monkeypatch.setattr(uploads, "STALL_SECONDS", 0.05)
    with _begin(phone, 1000, b"part") as stalled:
        assert stalled.recv(100) == b""
    until(lambda: not _left())


def test_an_upload_may_take_longer_than_any_other_body(key, tmp_path, monkeypatch):
    monkeypatch.setitem(connections.LIMITS, "body_timeout", 0.01)
    with Rig(tmp_path) as rig, _begin(rig.phone, 8, b"slow") as connection:
        until(_left)
        time.sleep(0.05)
        connection.sendall(b"file")
        assert b" 400 " in connection.recv(100)


def test_a_disk_that_fills_during_the_upload_is_a_refusal(key, phone, monkeypatch):
    async def full(job):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(api, "asyncio", SimpleNamespace(to_thread=full))
    reply = phone.send("POST", "/api/update", update(key))
    assert (reply.status, "no room" in reply.json["error"]) == (507, True)
    until(lambda: not _left())


def test_an_upload_is_never_whole_in_memory(key, phone):
    megabyte = bytes(1 << 20)
    tracemalloc.start()
    try:
        with _begin(phone, 4 * len(megabyte)) as connection:
            for _ in range(4):
                connection.sendall(megabyte)
            assert b" 400 " in connection.recv(100)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < len(megabyte)


def test_after_a_restart_the_draft_is_gone_and_the_news_is_told(key, tmp_path):
    card.UPLOAD.with_name("upload.draft").write_bytes(b"cut by the power")
    (card.FOLDER / card.UPDATE_NEWS_FILE).write_text('{"text": "It went back.", "failed": true}')
    with Rig(tmp_path) as rig:
        state = rig.phone.get("/api/update")
    assert (state["version"], state["news"], _left()) == (RUNNING.version, "It went back.", [])
    assert state["can_update"]
    assert state["failed"]


def test_a_unit_that_is_no_card_says_how_it_is_updated(rig, phone, tmp_path, monkeypatch):
    monkeypatch.setattr(card, "FOLDER", tmp_path / "none")
    for rig.served.is_virtual, way in [(True, "download"), (False, "run the installer")]:
        state = phone.get("/api/update")
        assert (state["version"], state["can_update"]) == (__version__, False)
        assert way in state["why_not"]
        assert phone.send("POST", "/api/update", b"x").json["error"] == state["why_not"]
