"""Reads the SD card image's news: its hotspot, its updates, any trouble. Others have none."""

from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from uno_firmware.language.phrases import joined, tr

FOLDER = Path("/run/uno-madness-card")
HOTSPOT_FILE, NOTICE_FILE = "hotspot.json", "notice"
BUILD_FILE, NETWORK_FILE = "build.json", "network.txt"
UPDATE_NEWS_FILE = "update.json"
SIGNERS = Path("/opt/uno-madness/card/signers")
UPLOAD = Path("/data/incoming/uploaded.update")
"""When a file appears here, the card reboots to install it."""
CHIMED = "chimed"
"""The firmware gives systemd this status once it has chimed. An update's trial waits for it."""


class Hotspot(NamedTuple):
    name: str
    password: str
    address: str

    @property
    def qr_text(self) -> str:
        """What a phone's camera takes as an offer to join."""
        escapes = {ord(sign): f"\\{sign}" for sign in '\\;,:"'}
        return f"WIFI:T:WPA;S:{self.name.translate(escapes)};P:{self.password.translate(escapes)};;"


class UpdateNews(NamedTuple):
    text: str
    failed: bool


class Notice(StrEnum):
    STORAGE_RUINED = auto()
    STORAGE_REPAIRED = auto()
    CONFIG_REPLACED = auto()
    SETUP_MISTAKE = auto()
    UPDATE_FAILED = auto()

    @property
    def summary(self) -> str:
        """Fits the OLED."""
        return _WORDS[self]

    @property
    def words(self) -> str:
        return joined(self.summary, tr("See uno-madness-report.txt on the card."))


_WORDS = {
    Notice.STORAGE_RUINED: tr(
        "The card's storage is ruined. Scores last until the unit is unplugged."
    ),
    Notice.STORAGE_REPAIRED: tr("The card's storage was damaged, and has been repaired."),
    Notice.CONFIG_REPLACED: tr("Some settings could not be read. Others stand in for them."),
    Notice.SETUP_MISTAKE: tr("The set-up file has a mistake."),
    Notice.UPDATE_FAILED: tr("An update failed, so an earlier version is in use."),
}


def hotspot() -> Hotspot | None:
    """The unit's own Wi-Fi, while it is up. It comes and goes, so ask each time."""
    import json  # Not at the top: it would delay the chime at every start.

    try:
        return Hotspot(**json.loads((FOLDER / HOTSPOT_FILE).read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return None


def update_news() -> UpdateNews | None:
    """What became of an update in this boot."""
    import json

    try:
        return UpdateNews(**json.loads((FOLDER / UPDATE_NEWS_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def notice() -> Notice | None:
    """The worst trouble that this boot met."""
    try:
        return Notice((FOLDER / NOTICE_FILE).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None
