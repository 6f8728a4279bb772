"""What makes an installed system a toy: a read-only root, no first-boot questions, no logins."""

import json
import re
import shutil
from pathlib import Path

from card.layout import BUILD, CODE, DATA, PROGRAM_LINK, SIGNERS, UPDATES
from installer.kernel_options import MEMORY_LIMITS
from installer.layout import NAME, RELEASES, UNIT, VOICE_UNIT, VOICE_UNITS, WEB_UNIT
from installer.machine import Machine
from uno_firmware.update import Build

PACKAGES = ("network-manager", "wpasupplicant", "dnsmasq-base", "iw", "openssh-server", "e2fsprogs")
"""What the card needs. Raspberry Pi OS Lite has them all, so normally none is installed."""

_SOURCE = Path(__file__).parents[1]
_UNITS = "/etc/systemd/system"
_FILES = {
    f"{CODE}/init": "init",
    f"{CODE}/run": "run",
    f"{_UNITS}/{NAME}-card.service": "card.service",
    f"{_UNITS}/{NAME}-devices.service": "devices.service",
    f"{_UNITS}/{NAME}-log.service": "log.service",
    f"{_UNITS}/{NAME}-network.service": "network.service",
    f"{_UNITS}/{NAME}-trial.service": "trial.service",
    f"{_UNITS}/{NAME}-update.path": "update.path",
    f"{_UNITS}/{NAME}-update.service": "update.service",
    f"{UNIT}.d/card.conf": "game.conf",
    f"{WEB_UNIT}.d/card.conf": "page.conf",
    f"{_UNITS}/{VOICE_UNITS[0]}.d/card.conf": "voice-socket.conf",
    f"{VOICE_UNIT}.d/card.conf": "voice.conf",
    f"{_UNITS}/ssh.service.d/{NAME}.conf": "ssh-service.conf",
    f"/etc/ssh/sshd_config.d/00-{NAME}.conf": "sshd.conf",
    f"/etc/systemd/journald.conf.d/90-{NAME}.conf": "journald.conf",
    f"/etc/NetworkManager/conf.d/{NAME}.conf": "networkmanager.conf",
}
SERVICES = (
    f"{NAME}-card",
    f"{NAME}-log",
    f"{NAME}-network",
    f"{NAME}-trial",
    f"{NAME}-update.path",
    "ssh",
    "NetworkManager",
)

_MASKED_UNITS = (
    # They ask for a user, or make SSH's keys, which a read-only root would repeat at each boot.
    "userconfig.service systemd-firstboot.service",
    "sshswitch.service regenerate_ssh_host_keys.service sshd-keygen.service ssh.socket",
    # They write to the card, or to the Pi's own flash memory.
    "rpi-resize.service resize2fs_once.service systemd-growfs-root.service dphys-swapfile.service",
    "rpi-eeprom-update.service e2scrub_reap.service e2scrub_all.timer fstrim.timer",
    # They would fill the memory.
    "apt-daily.timer apt-daily-upgrade.timer man-db.timer dpkg-db-backup.timer",
    # They follow an upgrade. A read-only root cannot record that they have, so they would run at
    # every boot, beside the card's own start.
    "ldconfig.service systemd-journal-catalog-update.service",
    "systemd-sysusers.service systemd-update-done.service",
    # The chime would wait for them, and the unit uses nothing that they set up.
    "keyboard-setup.service console-setup.service systemd-binfmt.service systemd-pstore.service",
    "systemd-remount-fs.service systemd-journal-flush.service systemd-random-seed.service",
    "systemd-udev-load-credentials.service",
    "modprobe@configfs.service modprobe@drm.service modprobe@fuse.service",
    "dev-hugepages.mount dev-mqueue.mount sys-fs-fuse-connections.mount",
    "sys-kernel-config.mount sys-kernel-debug.mount sys-kernel-tracing.mount",
    # They hold up the boot, or block the radio again.
    "NetworkManager-wait-online.service systemd-rfkill.service systemd-rfkill.socket",
)
_MASKED_GENERATORS = (
    # They run Raspberry Pi Imager's script, or open SSH.
    "systemd-run-generator systemd-ssh-generator",
    # They add swap. The game would wait for its device, which udev finds only after the chime.
    "rpi-swap-generator zram-generator",
    # They look for what no card has, and no unit starts until they have finished.
    "systemd-gpt-auto-generator systemd-hibernate-resume-generator systemd-tpm2-generator",
    "systemd-rc-local-generator systemd-sysv-generator systemd-system-update-generator",
)
_REMOVED = (
    "/etc/ssh/sshd_config.d/rename_user.conf",
    f"{_UNITS}/getty@tty1.service.d/autologin.conf",
    "/var/lib/NetworkManager/NetworkManager.state",
    "/var/swap",
)
_FULL_SPEED = "cpufreq.default_governor=ondemand"
"""Raspberry Pi OS may keep the lowest clock until udev sets this, which is after the chime."""
BOOT_FILES_REMOVED = ("user-data", "network-config", "meta-data")
"""The first-boot files of cloud-init, which is turned off."""


def convert(system: Machine, root_device: str) -> None:
    _add_files(system)
    for unit in " ".join(_MASKED_UNITS).split():
        _mask(system, f"{_UNITS}/{unit}")
    for generator in " ".join(_MASKED_GENERATORS).split():
        _mask(system, f"/etc/systemd/system-generators/{generator}")
    system.write("/etc/cloud/cloud-init.disabled", b"")
    host_keys = (f"/etc/ssh/{key.name}" for key in system.path("/etc/ssh").glob("ssh_host_*"))
    for name in (*_REMOVED, *host_keys):
        system.remove(name)
    # systemd makes an empty machine-id anew at each boot. With the stock "uninitialized", it
    # would take every boot for the first.
    system.write("/etc/machine-id", b"")
    system.write("/etc/hostname", f"{NAME}\n".encode())
    system.write("/etc/hosts", f"127.0.0.1 localhost\n::1 localhost\n127.0.1.1 {NAME}\n".encode())
    fstab = f"{root_device} / ext4 ro,noatime 0 0\ntmpfs /tmp tmpfs nosuid,nodev,size=25% 0 0\n"
    system.write("/etc/fstab", fstab.encode())
    # Disable every password. The file is edited in place, which keeps its owner and mode.
    shadow = system.path("/etc/shadow")
    shadow.write_text(re.sub(r"(?m)^([^:\n]*):[^:]*:", r"\1:*:", shadow.read_text()))
    system.remove("/etc/shadow-")


def let_updates_in(system: Machine, build: Build, signers: bytes) -> None:
    """Record what the card is and whom it trusts, and put an update first on Python's path."""
    system.write(f"{CODE}/{BUILD}", json.dumps(build._asdict()).encode())
    system.write(SIGNERS, signers)
    [packages] = system.path(RELEASES).glob("*/lib/python*/site-packages")
    (packages / f"{NAME}.pth").write_text(f"import sys; sys.path.insert(0, {PROGRAM_LINK!r})\n")


def command_line(stock: str) -> str:
    """The kernel's command line for a read-only root, which must not grow at the first boot.

    Trixie grows the root if it sees the word `resize`, and Bookworm from an `init` of its own.
    """
    dropped = ("resize", "init", "ro", "rw", "fsck.repair", "fsck.mode")
    kept = [word for word in stock.split() if word.partition("=")[0] not in dropped]
    kept += [] if MEMORY_LIMITS in kept else [MEMORY_LIMITS]
    return " ".join([*kept, _FULL_SPEED, "ro", "fsck.mode=skip", f"init={CODE}/init"]) + "\n"


def _add_files(system: Machine) -> None:
    for package in ("card", "installer"):
        litter = shutil.ignore_patterns("__pycache__")
        shutil.copytree(_SOURCE / package, system.path(f"{CODE}/{package}"), ignore=litter)
    for name, source in _FILES.items():
        content = (_SOURCE / "image/files" / source).read_bytes()
        system.write(name, content)
        system.path(name).chmod(0o755 if content.startswith(b"#!") else 0o644)
    for folder in ("/memory", DATA, UPDATES):
        system.path(folder).mkdir()


def _mask(system: Machine, name: str) -> None:
    system.remove(name)
    system.path(name).parent.mkdir(parents=True, exist_ok=True)
    system.path(name).symlink_to("/dev/null")
