"""What else befalls a card, on the quicker guest."""

import json
import random

from card.layout import BACKUP, REPORT, SETUP
from tests.pi.cuts import PASSWORD, QUICK_GAME
from tests.pi.phone import HIDDEN, MIXED_WITH_BROKEN_WPA3, Phone
from tests.pi.units import WITHOUT_NETWORK, X86Unit
from uno_firmware.service import bug_report

_NOTICE = "cat /run/uno-madness-card/notice"
_PLAY_A_HOLE = (
    "uno-madness scores new --game golf --players Ann,Ben && uno-madness scores add Ann=3 Ben=9"
)
_SHOW = "uno-madness scores show --json"
_SHUTDOWN_BUTTON = """
import fcntl, os, struct, time
button = os.open("/dev/uinput", os.O_WRONLY)
fcntl.ioctl(button, 0x40045564, 1)
fcntl.ioctl(button, 0x40045565, 408)
os.write(button, b"button".ljust(1116, b"\\0"))
fcntl.ioctl(button, 0x5501)
while True:
    time.sleep(3)
    for down in (1, 0):
        os.write(button, struct.pack("16xHHi24x", 1, 408, down))
"""


def test_an_untouched_card_chimes_and_has_no_way_in_but_its_own_hotspot(flash):
    passwords = set()
    for _ in range(2):
        card = flash("amd64")
        with X86Unit(card) as unit:
            unit.await_chime()
            assert unit.attempt(f"{_NOTICE}; ls /run/trap-*").out == ""
            assert unit.run("cut -d: -f2 /etc/shadow | sort -u") == "*"
            assert (
                unit.attempt("systemctl start ssh && systemctl is-active ssh").out == "inactive\n"
            )
            passwords.add(json.loads(unit.read("/data/card/access.json"))["hotspot_password"])
    assert len(passwords) == 2
    assert not any(password.encode() in card.partition(1) for password in passwords)


def test_the_voice_waits_for_a_device_that_udev_is_slow_to_set_up(flash):
    """A speaker is such a device, since udev starts its search only after the chime."""
    with X86Unit(flash("amd64"), WITHOUT_NETWORK) as unit:
        unit.await_chime().run("systemctl restart uno-madness-voice; mkdir -p /run/udev/rules.d")
        slow = """KERNEL=="zero", RUN+="/bin/sh -c 'sleep 15; touch /run/set-up'"\n"""
        unit.write("/run/udev/rules.d/slow.rules", slow)
        unit.run("udevadm control --reload && udevadm trigger /dev/zero")
        unit.run("systemctl restart uno-madness-voice")
        assert unit.attempt("ls /run/set-up").out == "/run/set-up\n"


def test_it_joins_the_home_wifi_allows_ssh_and_makes_a_hotspot_when_the_wifi_goes(flash, tmp_path):
    card, secret = flash("amd64"), r"it's #1 \ ours"
    with X86Unit(card, WITHOUT_NETWORK) as unit:
        unit.await_chime().run("ssh-keygen -qN '' -t ed25519 -f /run/key")
        private, public = unit.read("/run/key"), unit.read("/run/key.pub")
    wifi = {"wifi.name": "Ann's Café", "wifi.password": secret, "wifi.country": "gb"}
    card.set_up({**wifi, "ssh.key": public.strip(), "unit.name": "Den"})
    with X86Unit(card) as unit:
        unit.await_chime().write("/run/key", private)
        router = Phone(unit)
        router.be_a_router("Ann’s Café", secret, HIDDEN)
        ssh = "ip netns exec phone ssh -o StrictHostKeyChecking=no -o BatchMode=yes"
        assert unit.run(f"chmod 600 /run/key; {ssh} -i /run/key {router.host} id -un") == "root"
        assert "denied (publickey)" in unit.attempt(f"{ssh} pi@{router.host} true").err
        assert unit.run("hostname") == "den"
        avahi = "org.freedesktop.Avahi / org.freedesktop.Avahi.Server"
        assert unit.run(f"busctl call {avahi} GetHostName") == 's "den"'
        router.switch_off()
        hotspot = router.hotspot()
        assert hotspot["name"] == "Den"
        router.join(hotspot["name"], hotspot["password"])

        # The desktop holds the power key in this way.
        unit.write("/run/button.py", _SHUTDOWN_BUTTON)
        press = "systemd-inhibit --what=handle-power-key python3 /run/button.py"
        unit.expect_power_off_after(f"modprobe -a uinput evdev && {press}")


def test_it_joins_a_mixed_router_by_wpa2_when_wpa3_fails(flash):
    card = flash("amd64")
    card.set_up({"wifi.name": "Mixed", "wifi.password": PASSWORD, "wifi.country": "gb"})
    with X86Unit(card) as unit:
        Phone(unit.await_chime()).be_a_router("Mixed", PASSWORD, MIXED_WITH_BROKEN_WPA3)
        assert "SAE" in unit.run("journalctl -t NetworkManager --grep key_mgmt")  # It was offered.
        assert "key_mgmt=WPA2-PSK" in unit.run("wpa_cli -i wlan0 status")


def test_an_upgrade_keeps_the_scores_and_the_settings(flash):
    card = flash("amd64")
    card.set_up({"timer.max_seconds": 45})
    with X86Unit(card, WITHOUT_NETWORK) as unit:
        unit.await_chime().run(_PLAY_A_HOLE)
        scores = unit.run(_SHOW)
        is_kept = "grep -qs ready: /data/log/*.json"
        unit.run(f"for _ in $(seq 90); do {is_kept} && break; sleep 1; done; sync")
    card.set_up({"backup": "yes", "report": "yes"})
    with X86Unit(card, WITHOUT_NETWORK) as unit:
        unit.await_chime()
    report = card.read(bug_report.FILE_NAME).decode()
    assert "timer.max_seconds: 45" in report
    assert "uno-madness: ready:" in report.partition("previous boot's log ==")[2].partition("==")[0]
    assert "Ann" not in report
    backup, card = card.read(BACKUP), flash("amd64")
    card.write(BACKUP, backup)
    with X86Unit(card, WITHOUT_NETWORK) as unit:
        assert unit.await_chime().run(_SHOW) == scores
        assert "max_seconds: 45" in unit.read("/etc/uno-madness/config.yaml")
        others = "-name voice -prune -o ! -user uno-madness -print"  # The voice has its own user.
        assert unit.run(f"find /data/state /data/config {others}") == ""


def test_with_its_data_partition_ruined_a_solenoid_unit_still_plays_and_says_so(flash):
    card = flash("amd64")
    card.set_up({"actuator.kind": "solenoid", **QUICK_GAME})
    with X86Unit(card, WITHOUT_NETWORK) as unit:
        assert unit.await_chime().reboots == 1
    card.overwrite(3, random.Random(1).randbytes(1 << 20) * 256)
    ruins = card.fingerprint(3)
    with X86Unit(card, WITHOUT_NETWORK) as unit:
        unit.await_chime().begin()
        unit.play_round()
        assert unit.run(_NOTICE) == "storage_ruined"
        assert "storage is ruined" in unit.run("journalctl -u uno-madness")
    assert card.fingerprint(3) == ruins
    assert f"new_storage in {SETUP}" in card.text(REPORT)
    card.set_up({"new_storage": "yes"})
    with X86Unit(card, WITHOUT_NETWORK) as unit:
        assert unit.await_chime().attempt(_NOTICE).out == ""
        assert "kind: solenoid" in unit.read("/etc/uno-madness/config.yaml")
    assert "ruined" not in card.text(REPORT)
