"""A phone alone cannot change when or how the board moves."""

import http.client
import json
from pathlib import Path

import pytest

from tests.web.rig import Listening, Rig, until
from uno_firmware.config import Config, load_config
from uno_firmware.config.schema import SETTINGS, config_with, values_of
from uno_firmware.service import last_good
from uno_firmware.timing.durations import PRESETS, TimerRange, preset_range
from uno_firmware.web.gate import guarded_changes

SWAPPED = {"servo.rest_us": Config().servo.release_us, "servo.release_us": Config().servo.rest_us}


def save(phone, values):
    return phone.send("PATCH", "/api/settings", {"values": values})


def ask(rig, values, phone=None):
    pending = (phone or rig.phone).begin("PATCH", "/api/settings", {"values": values})
    rig.until_asked()
    return pending


def allow(rig, values):
    pending = ask(rig, values)
    rig.press_knob()
    assert pending.result().status == 200


def stop_firmware(rig):
    rig.phone.ok("POST", "/api/restart")
    rig.wait(0)
    assert not rig.phone.get("/api/status")["connected"]


def until_withdrawn(rig):
    until(lambda: rig.wait(0) and not rig.phone.get("/api/status")["asking"])
    rig.press_knob()
    assert load_config(rig.config_path).start == "switch"


def test_only_the_rules_the_timer_the_page_the_voice_and_the_look_are_free():
    sections = "timer.", "madness.", "golf.", "web.", "voice.", "language"
    sections += "mode", "turns.", "race.", "surprises."
    free = [key for key, setting in SETTINGS.items() if not setting.guarded]
    assert [key for key in free if not key.startswith(sections)] == ["display.rotate"]


@pytest.mark.parametrize(("earliest", "shortest"), [(30, 15), (9, 5), (5, 5), (2, 2)])
def test_no_preset_shortens_a_round_to_under_five_seconds(earliest, shortest):
    ranges = [preset_range(name, TimerRange(earliest, earliest)) for name in PRESETS]
    assert min(ranges, key=lambda one: one.min_seconds) == TimerRange(shortest, shortest)


@pytest.mark.parametrize(
    ("earliest", "values", "is_guarded"),
    [
        (30, {"timer.min_seconds": 5, "timer.max_seconds": 5}, False),
        (30, {"timer.min_seconds": 4.9}, True),
        (2, {"timer.max_seconds": 2}, True),
        (2, {"timer.distribution": "memoryless"}, True),
        (2, {"timer.min_seconds": 20}, False),
        (2, {"madness.stacking": True}, False),
    ],
)
def test_the_timer_is_free_unless_it_could_give_under_five_seconds(earliest, values, is_guarded):
    before = config_with({"timer.min_seconds": earliest})
    changes = guarded_changes(before, config_with(values, before))
    assert changes == (values if is_guarded else {})


def test_without_a_yes_no_guarded_setting_changes(rig, phone):
    tricks = [{"start": "auto", "knob.full_wind_clicks": 1}, SWAPPED, {"pins.latch": 20}]
    for values in (*tricks, {"timer.min_seconds": 1}):
        pending = ask(rig, values)
        assert len(phone.get("/api/status")["question"]["details"]) == len(values)
        rig.act("hold")
        rig.wait(3)
        assert pending.result().status == 403
    assert rig.config_path.read_text() == ""


def test_a_restore_that_changes_a_guarded_setting_says_that_it_replaces_the_scores(rig, phone):
    backup = phone.send("GET", "/api/backup").data
    allow(rig, {"start": "knob"})
    phone.ok("POST", "/api/matches", {"game": "golf", "players": ["Cy", "Di"]})
    pending = phone.begin("POST", "/api/restore", backup)
    rig.until_asked()
    assert "scores" in phone.get("/api/status")["question"]["headline"]
    rig.wait(30)
    assert pending.result().status == 403
    assert phone.get("/api/scores")["players"] == ["Cy", "Di"]
    assert load_config(rig.config_path).start == "knob"


def test_while_the_firmware_is_down_settings_only_go_back_and_all_together(tmp_path):
    with Rig(tmp_path, "start: auto") as rig:
        allow(rig, {"start": "switch", "knob.full_wind_clicks": 1})
        stop_firmware(rig)
        for values in ({"pins.servo": 18}, {"pins.led": None}, SWAPPED):
            assert save(rig.phone, values).status == 503
        half_way = save(rig.phone, {"start": "auto"})
        assert (half_way.status, list(half_way.json["errors"])) == (503, ["knob.full_wind_clicks"])
        assert save(rig.phone, {"timer.max_seconds": 60}).status == 200
        assert save(rig.phone, {"start": "auto", "knob.full_wind_clicks": 24}).status == 200


def test_a_restart_during_the_question_is_no_yes(rig):
    pending = ask(rig, {"start": "auto"})
    stop_firmware(rig)
    assert pending.result().status == 503
    assert rig.config_path.read_text() == ""


def test_a_yes_does_not_cover_what_another_phone_changed_meanwhile(rig):
    pending = ask(rig, {"timer.min_seconds": 1})
    assert save(rig.paired_phone(), {"timer.distribution": "memoryless"}).status == 200
    rig.press_knob()
    assert pending.result().status == 409
    assert load_config(rig.config_path).timer.min_seconds == 30


def test_the_question_ends_when_its_phone_is_forgotten(rig, phone):
    other = rig.paired_phone()
    forget = f"/api/phones/{other.get('/api/phones')['you']}"
    pending = ask(rig, {"start": "auto"}, other)
    phone.ok("DELETE", forget)
    until_withdrawn(rig)
    assert pending.result().status == 403


def test_the_question_ends_when_its_phone_drops_out_of_touch(rig, phone):
    with Listening(phone) as page:
        page.next("status")
        pending = ask(rig, {"start": "auto"})
    until_withdrawn(rig)
    assert pending.result().status == 403


def test_a_press_meant_for_a_withdrawn_question_does_not_answer_the_next(rig, phone):
    connection = http.client.HTTPConnection("127.0.0.1", phone.port)
    body = json.dumps({"values": {"knob.reverse": True}})
    connection.request("PATCH", "/api/settings", body, {"Authorization": f"Bearer {phone.key}"})
    rig.until_asked()
    connection.close()
    until(lambda: rig.wait(0) and not phone.get("/api/status")["asking"])
    pending = ask(rig, {"start": "auto"})
    rig.press_knob()
    rig.wait(30)
    assert pending.result().status == 403


def test_a_test_ends_when_the_phone_that_started_it_is_forgotten(rig, phone):
    other = rig.paired_phone()
    other.ok("POST", "/api/guided", {"test": "selftest", "only": ["actuator"]})
    phone.ok("DELETE", f"/api/phones/{other.get('/api/phones')['you']}")
    until(lambda: phone.ok("POST", "/api/guided/heartbeat") == {} and is_over(rig))


def is_over(rig):
    return rig.wait(0) and not rig.phone.get("/api/guided")["running"]


def test_the_virtual_mechanism_and_its_wires_outlast_a_restart(rig, phone):
    rig.act("press_board")
    allow(rig, {"pins.latch": 20})
    assert phone.get("/api/status")["latched"]
    stop_firmware(rig)
    assert rig.wait(2)["board_down"]
    assert not phone.get("/api/status")["latched"]


@pytest.mark.parametrize(
    ("broken", "typed"),
    [
        ("start: knob\ntimer: {max_seconds: 2 min}", {"timer.max_seconds": 120}),
        ("start: never\ntimer: {max_seconds: 120}", {"start": "knob"}),
        ("start knob: [\ntimer: {max_seconds: 120}", {}),
    ],
)
def test_the_page_mends_a_broken_config_and_the_firmware_starts_again(tmp_path, broken, typed):
    with Rig(tmp_path, "start: knob\ntimer: {max_seconds: 120}") as rig:
        rig.edit_config(broken)
        stop_firmware(rig)
        assert not rig.wait(10)["on"]
        assert rig.phone.get("/api/settings")["problems"]
        assert save(rig.phone, typed | {"start": "auto"}).status == 503
        assert save(rig.phone, typed).json["problems"] == []
        rig.wait(0)
        rig.wait(2)
        assert rig.phone.get("/api/status")["start"] == "knob"
        assert load_config(rig.config_path).timer.max_seconds == 120


@pytest.mark.parametrize(
    ("broken", "status"),
    [
        ("timer: {max_seconds: 2 min}", 200),
        ("madness: {target_score: lots}", 200),
        ("servo: {rest_us: 2 ms}", 503),
        ("pins: {led: 16}", 503),
        ("pins: {servo: 13 latch: 20}", 503),
    ],
)
def test_with_no_good_start_a_default_never_stands_in_for_a_guarded_value(
    tmp_path, monkeypatch, broken, status
):
    monkeypatch.setattr("uno_sim.web.served_unit.ServedUnit.last_good", lambda self: None)
    with Rig(tmp_path) as rig:
        rig.edit_config(broken)
        stop_firmware(rig)
        assert save(rig.phone, {"pins.led": Config().pins.led}).status == status
        assert (rig.config_path.read_text() == broken) == (status == 503)


def test_a_restore_that_mends_a_broken_config_starts_the_firmware_again(tmp_path):
    with Rig(tmp_path, "start: knob") as rig:
        backup = rig.phone.send("GET", "/api/backup").data
        rig.edit_config("start: knob\ntimer: {max_seconds: 2 min}")
        stop_firmware(rig)
        assert not rig.wait(10)["on"]
        assert rig.phone.ok("POST", "/api/restore", backup)["problems"] == []
        rig.wait(0)
        assert rig.wait(2)["on"]


def test_mending_cannot_mix_a_last_good_value_with_newer_ones(tmp_path):
    with Rig(tmp_path, "start: auto") as rig:
        rig.edit_config("start: swich\nknob: {full_wind_clicks: 1}")
        stop_firmware(rig)
        mixed = save(rig.phone, {})
        assert (mixed.status, list(mixed.json["errors"])) == (503, ["knob.full_wind_clicks"])
        assert save(rig.phone, {"knob.full_wind_clicks": 24}).status == 200


def test_the_record_of_the_last_good_settings_opens_and_follows_each_start(tmp_path):
    stored = tmp_path / last_good.FILE
    assert last_good.read(tmp_path) is None
    stored.write_bytes((Path(__file__).with_name("fixtures") / "last-good-1.json").read_bytes())
    assert values_of(last_good.read(tmp_path)) == values_of(
        config_with({"start": "knob", "pins.led": None})
    )
    for damaged in ("{", "[]", '{"version": 2, "values": {}}', '{"version": 1, "values": 3}'):
        stored.write_text(damaged)
        assert last_good.read(tmp_path) is None
    last_good.record(Config(start="auto"), tmp_path, print)
    assert last_good.read(tmp_path).start == "auto"
