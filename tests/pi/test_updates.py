"""Updates on the quicker guest: from the page, one that fails, and power cuts in both kinds."""

import functools
import random
import time

import pytest

from card import layout
from image import update_file
from installer.layout import CONFIG
from installer.machine import Machine
from tests.kernel.machine import CHECKOUT
from tests.pi.card import BUILD
from tests.pi.cuts import PASSWORD, QUICK_GAME, await_writes
from tests.pi.phone import Phone
from tests.pi.units import WITHOUT_NETWORK, ResumedX86Unit, X86Unit
from uno_firmware.service import system_log

_NEW_MATCH = "uno-madness scores new --game golf --players Ann,Ben"
_PLAY_A_HOLE = "uno-madness scores add Ann=3 Ben=9"
_SHOW = "uno-madness scores show --json"
_NEWER_SETTING = "from_a_newer_version: true"
_WRITES = (50, 50, 50, 55, 20)
"""As `await_writes` counted them with no cut: in a good update up to its verdict, three times, in a
bad one up to its reboot, and in going back."""
_RUINS_THE_SCORES = b"""
import pathlib, sys
if sys.argv[1:] == ["run"]:
    for file in pathlib.Path("/var/lib/uno-madness").glob("scores*"):
        file.write_text("Migrated to something that no other version can read.")
    sys.exit("This version does not start.")
"""


@functools.cache
def _files():
    return dict([*update_file.program_files(CHECKOUT), *update_file.libraries(Machine(), CHECKOUT)])


def _update(number, *, works=True, whole=True):
    """Version 9.NUMBER. Unless it is `whole`, it borrows the built-in firmware, to be quick."""
    files = {
        name: content
        for name, content in _files().items()
        if whole or name.startswith(("card/", "installer/", "uno_hal/"))
    }
    files["uno_hal/__init__.py"] += f"\nUPDATE = {number}\n".encode()
    files["uno_hal/__init__.py"] += b"" if works else _RUINS_THE_SCORES
    build = update_file.build_of(Machine(), CHECKOUT)._replace(version=f"9.{number}")
    return update_file.packed(files, build, BUILD / "update-key")


def _in_use(unit):
    """The number of the update that the unit's Python imports, or 0 for the built-in program."""
    code = "import uno_hal; print(getattr(uno_hal, 'UPDATE', 0))"
    return int(unit.run(f'/opt/uno-madness/current/bin/python -c "{code}"'))


def _await_the_verdict(unit):
    unit.run(f"while [ -e {layout.TRIAL} ]; do sleep 1; done")


def test_a_phone_uploads_an_update_and_the_scores_settings_hotspot_and_pairing_all_stay(flash):
    card = flash("amd64")
    root = card.fingerprint(2)
    card.set_up({"hotspot.password": PASSWORD, "timer.max_seconds": 45})
    card.write("on-the-phone.bin", _update(1))
    with X86Unit(card) as unit:
        unit.await_chime().run(f"{_NEW_MATCH} && {_PLAY_A_HOLE}")
        phone = Phone(unit)
        phone.join(name := phone.hotspot()["name"], PASSWORD)
        phone.pair()
        scores = phone.ask("GET", "/api/scores")
        phone.ask_with_a_press("POST", "/api/update", f"{layout.BOOT}/on-the-phone.bin")
        unit.await_reboot()
        _await_the_verdict(unit)

        same_phone = Phone(unit)
        same_phone.key = phone.key
        same_phone.join(name, PASSWORD)
        assert same_phone.ask("GET", "/api/scores") == scores
        assert same_phone.ask("GET", "/api/update")["version"] == "9.1"
        assert "max_seconds: 45" in unit.read("/etc/uno-madness/config.yaml")
        assert (_in_use(unit), unit.run("systemctl --failed --no-legend")) == (1, "")
    assert card.fingerprint(2) == root
    assert "updated to version 9.1" in card.text(layout.REPORT)


def test_a_dropped_update_that_migrates_the_scores_and_then_fails_is_undone(flash):
    card = flash("amd64")
    with X86Unit(card, WITHOUT_NETWORK) as unit:
        scores = unit.await_chime().run(f"({_NEW_MATCH} && {_PLAY_A_HOLE}) >/dev/null && {_SHOW}")
    card.write("uno-madness-9.1.update", _update(1, works=False))
    with X86Unit(card, WITHOUT_NETWORK) as unit:
        assert unit.await_chime().reboots == 1
        assert (_in_use(unit), unit.run(_SHOW)) == (0, scores)
        assert unit.read(layout.NOTICE) == "update_failed"
        assert "This version does not start" in unit.read(system_log.FAILED_TRIAL)
        unit.run(f"runuser -u uno-madness -- {_PLAY_A_HOLE}")
    assert "went back" in card.text(layout.REPORT)
    assert "uno-madness-9.1.update" not in card.names()


def test_with_its_updates_partition_ruined_a_solenoid_unit_keeps_its_wiring(flash):
    card = flash("amd64")
    card.set_up({"actuator.kind": "solenoid", **QUICK_GAME})
    with X86Unit(card, WITHOUT_NETWORK) as unit:
        unit.await_chime().run(f"echo '{_NEWER_SETTING}' >>{CONFIG}; sync")
    card.write(layout.CONFIG_COPY, card.read(layout.CONFIG_COPY) + f"{_NEWER_SETTING}\n".encode())
    card.overwrite(4, random.Random(1).randbytes(1 << 20) * 512)
    for _ in range(2):
        with X86Unit(card, WITHOUT_NETWORK) as unit:
            assert unit.await_chime().reboots == 0
            unit.begin()
            unit.play_round()
            assert _NEWER_SETTING in unit.read(layout.SET_ASIDE)
    assert "Install the newest update again" in card.text(layout.REPORT)
    card.write("again.update", _update(1, whole=False))
    with X86Unit(card, WITHOUT_NETWORK) as unit:
        _await_the_verdict(unit.await_chime())
        assert _in_use(unit) == 1


@pytest.mark.parametrize("quarter", range(4))
def test_it_chimes_with_every_score_after_each_of_five_cuts_in_updates(flash, quarter):
    """Each cut is in the given quarter of the writes, so that together they span an update.

    Two of each five updates fail. The last cut is in the boot that goes back from one.
    """
    rng, card, installed = random.Random(quarter), flash("amd64"), 0
    root = card.fingerprint(2)
    with ResumedX86Unit(card, WITHOUT_NETWORK) as unit:
        scores = unit.await_chime().run(f"({_NEW_MATCH} && {_PLAY_A_HOLE}) >/dev/null && {_SHOW}")
    for number, writes in enumerate(_WRITES, 1):
        works = number <= 3
        card.write("next.update", _update(number, works=works, whole=False))
        if number == 5:
            with ResumedX86Unit(card, WITHOUT_NETWORK) as unit:
                while unit.is_on:
                    time.sleep(0.2)
        with ResumedX86Unit(card, WITHOUT_NETWORK) as unit:
            wanted = rng.randint(writes * quarter // 4 + 1, writes * (quarter + 1) // 4)
            cut_at = await_writes(unit, wanted, quiet_seconds=60)
        with ResumedX86Unit(card, WITHOUT_NETWORK) as unit:
            _await_the_verdict(unit.await_chime())
            installed = number if works else installed
            assert (_in_use(unit), unit.run(_SHOW)) == (installed, scores)
            news = unit.attempt("journalctl -o cat -t uno-madness-card").out.splitlines()
            scores = unit.run(f"{_PLAY_A_HOLE} >/dev/null && {_SHOW}")
        print(f"cut {number}, at write {cut_at}. Then: {[line[:28] for line in news]}")
    assert card.fingerprint(2) == root
