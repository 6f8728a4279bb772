"""Gets the card ready for the game: `make_new` when the image is built, and `prepare` at a boot.

`prepare` makes sure that the config loads, restores a new backup, and carries out the set-up file.
`start` calls it once the storage is mounted. The plug may be pulled during any step, so each is
safe to do again.
"""

from contextlib import suppress
from dataclasses import asdict

from card import backups, configs, layout, network, setup, setup_file, storage
from card.boot_files import BootFiles
from card.outcome import ADVICE, IMAGER, Outcome, write_report
from installer import boot_config
from installer.layout import BOOT_CONFIG, CONFIG, STATE
from installer.machine import Machine
from uno_firmware.config import Config, load_config
from uno_firmware.config.editing import change_settings
from uno_firmware.config.loader import upgrade_once
from uno_firmware.errors import InputError
from uno_firmware.service.card import Notice

_STAND_IN = (
    "The wiring is as it last ran, and the other settings that could be read are in use. If a newer"
    " version wrote the rest, install it again."
)
_IMAGER_FILES = ("firstrun.sh", "user-data", "network-config", "custom.toml", "userconf*")


def make_new(machine: Machine) -> None:
    """Write the files that a new card starts with. This runs inside the image."""
    config = change_settings(machine.path(CONFIG), {"web.enabled": True}).config
    machine.write(layout.FACTORY_CONFIG, machine.path(CONFIG).read_bytes())
    # The unit never rewrites config.txt. A Pi boots even if the included file is torn.
    text = boot_config.with_block(
        boot_config.read(machine), ["[all]", f"include {layout.BOOT_SETTINGS}"]
    )
    machine.write(BOOT_CONFIG, text.encode("latin-1"))
    for name, content in {
        layout.SETUP: setup_file.blank_but_for({}),
        layout.REPORT: b"The unit has not been started with this card yet.\r\n",
        layout.BOOT_SETTINGS: _boot_settings(config),
        layout.CONFIG_COPY: machine.path(CONFIG).read_bytes(),
    }.items():
        machine.write(f"{layout.BOOT}/{name}", content)


def prepare(machine: Machine, notice: Notice | None) -> bool:
    """`notice` is any trouble with the storage. Returns whether the unit must reboot."""
    boot = BootFiles(machine)
    values, mistakes = setup_file.read_all(boot)
    outcome = Outcome(_upgrade_config(machine), [ADVICE[notice]] if notice else [])
    if trouble := configs.ensure(machine, boot):
        notice = notice or Notice.CONFIG_REPLACED
        outcome.mistakes.append(f"{trouble} {_STAND_IN}")
    if notice is not Notice.STORAGE_RUINED:
        backups.restore_new(machine, boot, outcome)
    outcome.mistakes += mistakes
    _set_up(machine, boot, values, outcome, notice)
    if notice := _post(machine, notice, outcome):
        machine.say(notice.words)
    return settle(machine, boot)


def _post(machine: Machine, notice: Notice | None, outcome: Outcome) -> Notice | None:
    """Put the worst trouble so far where the game and the bug report read it, and return it."""
    if notice := notice or (Notice.SETUP_MISTAKE if outcome.mistakes else None):
        machine.write(layout.NOTICE, notice.encode())
    else:
        machine.remove(layout.NOTICE)
    return notice


def _set_up(
    machine: Machine,
    boot: BootFiles,
    values: dict[str, str],
    outcome: Outcome,
    notice: Notice | None,
) -> None:
    """The file is cleared last, so that a power cut cannot lose a value that is not yet stored."""
    strays, imagers = boot.matching(*setup_file.STRAYS), boot.matching(*_IMAGER_FILES)
    is_news = bool(outcome.done or outcome.mistakes or strays or imagers)
    is_news |= boot.read(layout.SETUP) != machine.read(layout.SETUP_AS_LEFT)
    ways_in = network.load_access(machine)
    setup.apply(machine, ways_in, values, outcome)
    if notice is not Notice.STORAGE_RUINED and setup.is_yes(values, "backup"):
        backups.make(machine, boot, outcome)
    if setup.is_yes(values, "report"):
        _post(machine, notice, outcome)  # Until now it says that the storage is ruined.
        _write_bug_report(machine, boot, outcome)
    network.save_access(machine, ways_in)
    network.write_profiles(machine, ways_in)
    storage.hand_over(machine)
    if is_news:
        outcome.mistakes += [IMAGER] if imagers else []
        port = load_config(machine.path(CONFIG)).web.port
        write_report(boot, outcome, network.directions(ways_in, port))
        left = setup_file.blank_but_for(outcome.left)
        machine.write(layout.SETUP_AS_LEFT, left)
        boot.write(layout.SETUP, left)
        for path in (*strays, *imagers):
            boot.wipe(path.name)


def _write_bug_report(machine: Machine, boot: BootFiles, outcome: Outcome) -> None:
    from uno_firmware.service import bug_report

    data = bug_report.make(machine.path(CONFIG), machine.path(STATE), root=machine.path("/"))
    if boot.write(bug_report.FILE_NAME, data):
        outcome.done.append(f"The file to send with a bug report is {bug_report.FILE_NAME}.")
    else:
        outcome.mistakes.append(
            f"{bug_report.FILE_NAME} could not be written. The card may be worn out."
        )


def _upgrade_config(machine: Machine) -> list[str]:
    """Upgrade the config on an earlier version's data partition. Returns what was rewritten."""
    notes: list[str] = []
    with suppress(InputError):  # `configs.ensure` replaces an unreadable file, and says why.
        upgrade_once(machine.path(CONFIG), notes.append)
    return notes


def _boot_settings(config: Config) -> bytes:
    heading = "# The unit rewrites this file from its settings. Your own lines go in config.txt."
    return "\n".join([heading, *boot_config.lines_for(asdict(config)), ""]).encode()


def settle(machine: Machine, boot: BootFiles) -> bool:
    """Bring the boot partition into line with the config. Returns whether that takes a reboot."""
    wanted = _boot_settings(load_config(machine.path(CONFIG)))
    changed = boot.read(layout.BOOT_SETTINGS) != wanted and boot.write(layout.BOOT_SETTINGS, wanted)
    configs.keep_a_copy(machine, boot)
    return changed
