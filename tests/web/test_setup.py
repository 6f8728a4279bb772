import re
import socket

import pytest

from tests.web.rig import Rig, until
from uno_firmware.config import load_config
from uno_firmware.service import card


def save(phone, **values):
    named = {key.replace("__", "."): value for key, value in values.items()}
    return phone.send("PATCH", "/api/settings", {"values": named})


def restart(rig):
    rig.phone.ok("POST", "/api/restart")
    rig.wait(0)
    assert not rig.phone.get("/api/status")["connected"]
    rig.wait(2)


def play_along(rig, knob_says_yes):
    """Answer a test of the actuator, as a maker who sees what the strip shows."""
    phone = rig.phone
    while (state := phone.get("/api/guided"))["running"]:
        phone.ok("POST", "/api/guided/heartbeat")
        if (question := state["question"]) is None:
            rig.wait(1)
        elif question["gesture"]:
            if not knob_says_yes:
                return state
            rig.wait(1)
            rig.press_knob()
        else:
            actions = {"lift_board": "lift_board", "rises_by_hand": "hand_button"}
            rig.act(actions.get(question["name"], "press_board"))
            answer = "no" if question["name"] == "board_rose" else question["choices"][0]
            phone.ok("POST", "/api/guided/answer", {"question": question["id"], "answer": answer})
    return state


def test_settings_are_saved_with_the_comments_and_say_when_they_wait(rig, phone):
    rig.edit_config("# Ours\nknob:\n  full_wind_clicks: 24  # stiff\n")
    values = {"knob.full_wind_clicks": "12", "timer.max_seconds": "1:10"}
    pending = phone.begin("PATCH", "/api/settings", {"values": values})
    rig.until_asked()
    rig.press_knob()
    reply = pending.result().json
    assert reply["changed"] == ["knob.full_wind_clicks", "timer.max_seconds"]
    assert reply["waiting_for_restart"] == ["knob.full_wind_clicks"]
    assert re.match(r"# Ours\nknob:\n  full_wind_clicks: 12 +# stiff", rig.config_path.read_text())
    restart(rig)
    assert phone.get("/api/status")["full_clicks"] == 12
    assert phone.get("/api/unit")["waiting_for_restart"] == []


def test_a_new_timer_counts_from_the_next_round(rig, phone):
    rig.start_round()
    assert save(phone, timer__min_seconds=10, timer__max_seconds=10).status == 200
    assert rig.wait(20)["board_down"]
    assert phone.send("POST", "/api/restart").status == 409
    assert phone.send("POST", "/api/shutdown").status == 409
    rig.wait(80)
    rig.act("switch", on=False)
    until(lambda: rig.wait(0) and rig.served.settings.config.timer.max_seconds == 10)
    rig.start_round()
    assert not rig.wait(10)["board_down"]


def test_each_wrong_value_is_named_and_nothing_is_saved(rig, phone):
    reply = save(phone, start="never", timer__max_seconds=[1], knob__reverse=True, colour="red")
    assert (reply.status, set(reply.json["errors"])) == (
        400,
        {"start", "timer.max_seconds", "colour"},
    )
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in save(phone, web__port=taken.getsockname()[1]).json["errors"]["web.port"]
    assert rig.config_path.read_text() == ""


@pytest.mark.parametrize(("gesture", "status", "led"), [("hold", 403, 24), ("press", 200, 17)])
def test_moving_an_output_takes_a_hand_on_the_knob(rig, phone, gesture, status, led):
    pending = phone.begin("PATCH", "/api/settings", {"values": {"pins.led": 17}})
    rig.until_asked()
    rig.act(gesture)
    rig.wait(3)
    assert pending.result().status == status
    assert load_config(rig.config_path).pins.led == led


def test_a_broken_config_and_the_cards_notice_are_shown(rig, phone, tmp_path, monkeypatch):
    monkeypatch.setattr(card, "FOLDER", tmp_path)
    (tmp_path / card.NOTICE_FILE).write_text(card.Notice.SETUP_MISTAKE)
    rig.edit_config("start: never")
    assert phone.get("/api/settings")["fields"]
    from_card, from_file = phone.get("/api/unit")["notices"]
    assert from_card == card.Notice.SETUP_MISTAKE.words
    assert "never" in from_file


def test_the_rules_follow_the_house_rules(phone):
    save(phone, madness__stacking=True)
    rules = phone.get("/api/rules")
    assert rules["madness"][0]["title"] == "House rules" != rules["golf"][0]["title"]


def test_a_backup_comes_back_and_leaves_the_page_on(rig, phone):
    phone.ok("POST", "/api/matches", {"game": "golf", "players": ["Ann", "Ben"]})
    backup = phone.send("GET", "/api/backup").data
    phone.ok("POST", "/api/matches", {"game": "golf", "players": ["Cy", "Di"]})
    save(phone, timer__max_seconds=50, web__enabled=True)
    assert phone.send("POST", "/api/restore", bytes(100_000)).status == 400
    assert phone.send("POST", "/api/restore", backup).status == 200
    assert phone.get("/api/scores")["players"] == ["Ann", "Ben"]
    config = load_config(rig.config_path)
    assert (config.timer.max_seconds, config.web.enabled) == (90, True)


def test_no_answer_from_a_phone_moves_the_board_and_its_silence_ends_the_test(rig, phone):
    phone.ok("POST", "/api/guided", {"test": "selftest", "only": ["actuator"]})
    question = play_along(rig, knob_says_yes=False)["question"]
    for answer in ("yes", "done", "ok", "y", "1500"):
        body = {"question": question["id"], "answer": answer}
        assert phone.send("POST", "/api/guided/answer", body).status == 400
    assert phone.send("POST", "/api/guided/answer", {"question": -1, "answer": "no"}).status == 409
    assert phone.send("POST", "/api/guided", {"test": "calibrate"}).status == 409
    senses = rig.wait(25)
    assert "silent" in phone.get("/api/guided")["verdict"]
    assert senses["board_down"]
    assert not any(senses[name] for name in ("actuator_driven", "led", "tone_hz", "horn_percent"))


def test_a_phone_cannot_turn_the_press_that_would_start_a_round_into_a_release(rig, phone):
    phone.ok("POST", "/api/sim", {"action": "turn", "amount": 24})
    rig.wait(5)
    assert phone.send("POST", "/api/guided", {"test": "selftest"}).status == 409
    assert phone.get("/api/status")["wound"]


def test_the_self_test_marks_the_pin_of_a_planted_fault(tmp_path, monkeypatch):
    monkeypatch.setattr("uno_firmware.web.api.guided._HEARTBEAT_GAP_SECONDS", 0)
    with Rig(tmp_path, fault="actuator-dead") as rig:
        assert len(rig.phone.get("/api/tests")["header"]) == 40
        assert rig.phone.send("POST", "/api/guided", {"test": "other"}).status == 400
        rig.phone.ok("POST", "/api/guided", {"test": "selftest", "only": ["actuator"]})
        assert 32 in play_along(rig, knob_says_yes=True)["suspects"]
