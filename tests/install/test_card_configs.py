"""An older program meets what a newer one stored, and then the newer one comes back."""

import json
from contextlib import contextmanager, suppress

import pytest

from card import layout
from installer.layout import CONFIG, STATE
from uno_firmware.config.schema import SETTINGS

WIRING = "actuator: {kind: solenoid}\npins: {solenoid: 12}\nservo.rest_us: 1100\n"
WHOLE = f"{WIRING}# Mine.\nmode: race\ngolf.rounds: 3\nrace: {{seconds: 50}}\n"


@contextmanager
def older_program():
    """It has never heard of two of the settings."""
    known = dict(SETTINGS)
    del SETTINGS["mode"], SETTINGS["race.seconds"]
    try:
        yield
    finally:
        SETTINGS.clear()
        SETTINGS.update(known)


def boot_another_program(card):
    card.remove(layout.PREPARED)
    card.boot()


@pytest.fixture
def card(card):
    card.boot()
    card.put(CONFIG, WHOLE)
    card.boot()
    return card


def assert_wired(card):
    config = card.config
    assert (config.actuator.kind, config.pins.solenoid) == ("solenoid", 12)
    assert config.servo.rest_us == 1100
    assert "gpio=12=op,dl" in card.file(layout.BOOT_SETTINGS).read_text()


@pytest.mark.parametrize(
    "newer",
    [
        "version: 3\n" + WIRING,
        WIRING + "mode: teams\n",
        WIRING.replace("solenoid: 12", "coil: 12"),
        WIRING.replace("kind: solenoid", "kind: latching_solenoid"),
        WIRING.replace("kind: solenoid", "kind: solenoid, boost: [1, 2]"),
        WIRING + "".join(f"new_{number}: 1\n" for number in range(30)),
    ],
)
def test_the_wiring_stays_in_force_whatever_a_newer_version_added(card, newer):
    card.put(CONFIG, newer)
    card.file(layout.CONFIG_COPY).write_text(newer)
    for _ in range(2):
        boot_another_program(card)
        assert_wired(card)


@pytest.mark.parametrize(
    ("right", "slip"), [("solenoid: 12", "solenod: 13"), ("solenoid: 12", "solenoid: 4")]
)
def test_half_of_a_mistyped_rewiring_is_not_used(card, right, slip):
    card.put(CONFIG, WHOLE.replace(right, slip).replace("1100", "1200").replace("50", "70"))
    card.boot()
    assert_wired(card)
    assert card.config.race.seconds == 70


def test_a_file_that_never_ran_does_not_come_back_when_a_later_version_can_read_it(card):
    card.put(CONFIG, WIRING)
    card.boot()
    with older_program():
        card.put(CONFIG, WHOLE.replace("solenoid: 12", "solenoid: 13"))
        boot_another_program(card)
        assert_wired(card)
    boot_another_program(card)
    assert_wired(card)
    assert "Mine" not in card.text(CONFIG)


def test_a_buzzer_that_is_held_quiet_is_not_taken_for_a_coil(card):
    card.put(CONFIG, "pins: {buzzer: 4, led: null}\n")
    card.boot()
    assert "gpio=4=op,dl" in card.file(layout.BOOT_SETTINGS).read_text()
    card.put(CONFIG, card.text(CONFIG) + "version: 3\n")
    card.boot()
    assert (card.config.actuator.kind, card.config.pins.buzzer) == ("servo", 4)


def test_the_settings_come_back_whole_with_the_changes_made_meanwhile(card):
    sheet = b"SQLite format 3\0".ljust(63, b"\0") + b"\x63" + bytes(4032)
    card.write(f"{STATE}/scores.db", sheet)
    with older_program():
        boot_another_program(card)
        card.type_in("golf.rounds: 5\nbackup: yes\nreport: yes\n")
        card.boot()
        card.put(CONFIG, card.text(CONFIG) + "a_slip: 1\n")
        card.boot()
        assert_wired(card)
    for _ in range(2):
        boot_another_program(card)
        assert card.text(CONFIG) == WHOLE.replace("rounds: 3", "rounds: 5")
    assert card.read(f"{STATE}/scores.db") == sheet


def test_with_the_data_gone_too_the_boot_partitions_copy_stays_whole(card):
    for _ in range(2):
        card.remove(CONFIG)
        card.remove(layout.SET_ASIDE)
        with older_program():
            boot_another_program(card)
            assert_wired(card)
        assert card.file(layout.CONFIG_COPY).read_text() == WHOLE


@pytest.mark.parametrize("file", [f"{CONFIG}.faulty", layout.SET_ASIDE, CONFIG])
def test_a_power_cut_after_any_write_loses_nothing(card, monkeypatch, file):
    def cut_boot():
        def write(name, content, real=card.write):
            real(name, content)
            if name == file:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(card, "write", write)
            boot_another_program(card)
        boot_another_program(card)
        assert_wired(card)

    with older_program():
        cut_boot()
    cut_boot()
    assert card.text(CONFIG) == WHOLE


def test_version_1_of_what_was_set_aside_opens(card):
    card.put(CONFIG, WIRING)
    card.put(layout.SET_ASIDE, json.dumps({"version": 1, "configs": [[WHOLE, WIRING]]}))
    card.boot()
    assert card.text(CONFIG) == WHOLE
