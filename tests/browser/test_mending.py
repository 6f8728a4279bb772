"""The settings form on a config that is broken, and its errors for settings in conflict."""

from playwright.sync_api import expect

from tests.browser.screens import check_screen
from tests.browser.unit import tap, unfold
from uno_firmware.config import load_config
from uno_firmware.storage.durable import replace_file


def test_a_broken_config_is_mended_from_the_form(unit, phone):
    phone.goto(f"{unit.url}#/settings")
    expect(phone.get_by_label("Latest pop")).to_be_attached()
    good = load_config(unit.config)
    sound = unit.config.read_text()
    replace_file(unit.config, f"{sound}\ntimer.max_seconds: 2 min\ncolour: red\n".encode())
    notice = phone.locator(".notice", has_text="need mending")
    expect(notice.locator(".problem")).to_have_count(2)
    unfold(phone, "Timer")
    check_screen(phone, "settings-broken")
    phone.get_by_label("Latest pop").fill("120")
    tap(phone, "Save 1 change")
    expect(notice).to_be_hidden()
    assert load_config(unit.config).timer.max_seconds == 120

    replace_file(unit.config, f"{sound}\ncolour: red\n".encode())
    tap(phone, "Mend the settings")
    expect(notice).to_be_hidden()
    assert load_config(unit.config).pins == good.pins


def test_a_conflict_is_told_in_the_forms_own_labels(unit, phone):
    phone.goto(f"{unit.url}#/settings")
    unfold(phone, "Pins")
    switch = phone.get_by_label("Run switch", exact=True)
    switch.select_option(label="not fitted")
    tap(phone, "Save 1 change")
    problem = phone.locator(".field", has=switch).locator(".problem")
    expect(problem).to_contain_text("“What starts the timer” is set to switch, but “Run switch”")
    check_screen(phone, "settings-conflict")
