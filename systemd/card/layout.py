"""Where things are on a running card."""

from installer.layout import PROGRAM

SYSTEM = 1
"""The version of all that an update cannot replace: the units, the system's packages, and the
`start` and `trial` jobs. Raise it when the program comes to need a change in any of those."""
WANTS_A_REBOOT = 3
"""The status with which the `prepare` job asks for one."""

CODE = f"{PROGRAM}/card"
SIGNERS = f"{CODE}/signers"
"""The public key of whoever built the card, who alone can sign its updates."""
BUILD = "build.json"
"""Says which build a program is. There is one in `CODE`, and one in each update."""
FACTORY_CONFIG = f"{CODE}/config.yaml"
UPDATES = "/updates"

_NEWS = "/run/uno-madness-card"
NOTICE = f"{_NEWS}/notice"
PROGRAM_LINK = f"{_NEWS}/program"
RUNNING_BUILD = f"{_NEWS}/build.json"
UPDATE_NEWS = f"{_NEWS}/update.json"

DATA = "/data"
RECORDINGS = "voice"
"""In the state folder: a large cache that root never reads, and that the voice can make again."""
TRIAL = f"{DATA}/trial"
INCOMING = f"{DATA}/incoming"
UPLOAD = f"{INCOMING}/uploaded.update"
PRIVATE = f"{DATA}/card"
"""Passwords and keys. Only root may look in."""
ACCESS = f"{PRIVATE}/access.json"
SSH_KEYS = f"{PRIVATE}/authorized_keys"
SSH_HOST_KEY = f"{PRIVATE}/ssh_host_key"
WIFI_UNTRIED = f"{PRIVATE}/wifi-untried"
SETUP_AS_LEFT = f"{PRIVATE}/setup-as-left"
KNOWN_BACKUPS = f"{PRIVATE}/known-backups"
SET_ASIDE = f"{PRIVATE}/configs-set-aside.json"
PREPARED = f"{PRIVATE}/prepared"
KEPT_PROFILES = f"{PRIVATE}/profiles"
PROFILES = "/run/NetworkManager/system-connections"

BOOT = "/boot/firmware"
# On the boot partition:
SETUP = "uno-madness.txt"
REPORT = "uno-madness-report.txt"
BACKUP = "uno-madness-backup.zip"
BOOT_SETTINGS = "unit-boot.txt"
"""config.txt includes it. Raspberry Pi documents `include` only for a file beside config.txt."""
CONFIG_COPY = "unit/config.yaml"

BOOT_PARTITION, ROOT_PARTITION, DATA_PARTITION, UPDATES_PARTITION = 1, 2, 3, 4
MAKE_DATA = ("mkfs.ext4", "-qF", "-Luno-data", "-N4096", "-b4096", "-m0")
MAKE_UPDATES = ("mkfs.ext4", "-qF", "-Luno-updates", "-b4096", "-m0")
