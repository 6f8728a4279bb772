"""The one file to send: what it holds, what it never holds, and the log kept for it."""

import json
import re
import shutil
from pathlib import Path
from subprocess import CompletedProcess

import pytest

from card import layout, log_keeper
from card.network import load_access
from installer import kernel_options
from installer.layout import CONFIG, STATE
from uno_firmware.cli import main
from uno_firmware.guided import last_selftest
from uno_firmware.language import log_line
from uno_firmware.service import bug_report, system_log
from uno_firmware.service.own_words import only_own_clauses, only_own_words
from uno_firmware.timing import Kind

HERE = Path(__file__).parent


def keep_a_log(card, boot, *messages, looks=1):
    """Run the keeper through one boot, with these lines in the journal."""
    fields = {"__MONOTONIC_TIMESTAMP": "1500000", "SYSLOG_IDENTIFIER": "uno-madness"}
    journal = "\n".join(json.dumps(fields | {"MESSAGE": message}) for message in messages)
    stamps = []

    def sleep(seconds):
        stamps.append([file.stat().st_ino for file in card.path(system_log.KEPT).glob(f"*{boot}*")])
        if len(stamps) == looks:
            raise KeyboardInterrupt

    card.put("/proc/sys/kernel/random/boot_id", boot)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(card, "execute", lambda words: CompletedProcess(words, 0, journal, ""))
        with pytest.raises(KeyboardInterrupt):
            log_keeper.keep(card, sleep)
    card.put("/proc/sys/kernel/random/boot_id", "next")
    return stamps


def report_of(card):
    return bug_report.make(card.path(CONFIG), card.path(STATE), root=card.path("/")).decode()


def test_the_set_up_file_gives_the_report_with_the_end_of_the_previous_boot(card):
    card.put("/proc/device-tree/model", "Raspberry Pi Zero 2 W Rev 1.0\0")
    shutil.copy(HERE / "last-selftest-1.json", card.path(STATE) / last_selftest.FILE)
    keep_a_log(card, "first", "stopped: SIGTERM arrived, and every output is off.")
    card.type_in("report: yes\ntimer.max_seconds: 45\n")
    card.boot()
    report = card.file(bug_report.FILE_NAME).read_text()
    assert "Model: Raspberry Pi Zero 2 W Rev 1.0\n" in report
    assert "timer.max_seconds: 45  # changed" in report
    assert "power.under_voltage: The Pi has under-voltage now." in report
    assert "1.5 uno-madness: stopped: SIGTERM arrived, and every output is off." in report
    assert "cannot be read" not in report
    assert "Card's trouble" not in report
    assert "report: yes" not in card.file(layout.SETUP).read_text()


def test_no_planted_secret_or_name_gets_into_it(card):
    card.type_in("wifi.name: Fennwick Towers\nwifi.password: servo-Zq81-knob\nunit.name: Gorm\n")
    card.boot()
    players = ["--players", "Scores,Zoë,Ann,Ben", "--state-dir", str(card.path(STATE))]
    assert main(["scores", "new", "--game", "golf", *players]) == 0
    planted = ["Fennwick", "Zq81", "servo-", "Gorm", "Scores", "Zoë", "Ann", "Ben", "Priya"]
    planted += ["31415926"]
    planted += [load_access(card).hotspot_password, "9f86d081884c", "李", "round the board"]
    in_context = ["servo-", "round the board"]  # Our own words, inside a password or in quotes.
    config = "# wifi: Fennwick\ntimer:\n  max_seconds: Zq81 # Ann\nGorm: 31415926\n[Zoë"
    card.put(CONFIG, config)
    lines = [f"The page met a fault: {word}" for word in planted if word not in in_context]
    lines += ["ready: servo-Zq81-knob", "KeyError('round the board')", 'not "round the board']
    keep_a_log(card, "first", *lines, list("Zoë".encode()))
    report = report_of(card)
    assert [word for word in planted if word in report] == []
    assert "The page met a fault: ***" in report
    assert "has a fault" in report


@pytest.mark.parametrize("name", ["Ann", "Ben", "Home", "Max", "MAX", "Scores", "Ann,Ben"])
def test_a_name_that_is_also_one_of_our_words_goes_though_no_score_sheet_has_it(name):
    for line in (
        "The page met a fault: {}",
        "{} is not in this round",
        "KeyError: no score for {}.",
    ):
        assert not re.search(name.replace(",", "|"), only_own_words(line.format(name)))


@pytest.mark.parametrize("name", ["max", "min", "home", "will", "red", "max@home", "max power"])
def test_a_name_in_small_letters_goes_too(card, name):
    lines = ["The page met a fault: {}", "{} is not here", "KeyError: no score for {}.", "{}: 3"]
    keep_a_log(card, "first", *(line.format(name) for line in lines))
    log = report_of(card).partition("previous boot's log ==")[2].partition("==")[0]
    assert not re.search(re.sub(r"\W", "|", name), log)
    assert "The page met a fault: ***" in log
    assert "KeyError:" in log


@pytest.mark.parametrize(
    "rest", ["    max", "ready: max", "settings: max", "max'", "<max>", "name=max", "max\\n"]
)
def test_a_name_goes_from_the_second_line_of_an_errors_message_too(card, rest):
    code = "    status = run()"
    traceback = ['  File "/opt/cli.py", line 3, in main', code, "ValueError: 'red", rest]
    keep_a_log(card, "first", *traceback)
    log = report_of(card).partition("previous boot's log ==")[2].partition("==")[0]
    assert "max" not in log
    assert code in log


def test_the_logs_usual_lines_stay_whole():
    for line in filter(None, (log_line(kind, "hold", 2) for kind in Kind)):
        assert only_own_clauses(line) == only_own_words(line)
    for line in (
        log_line("popped", "", 0),
        "serving: http://uno-madness.local:8080 or http://10.42.0.1:8080",
        "settings: phone 3 changed timer.max_seconds.",
        log_line("not_ready", "wind and latch", 0),
        log_line("surprise", "reverse", 0),
        log_line("turn", "", 2),
        "settings: phone 3 changed mode, language.",
        "sqlite3.DatabaseError: database disk image is malformed",
        "During handling of the above exception, another exception occurred:",
        "Fatal Python error: Aborted",
        "/dev/gpiochip0 cannot be opened: Permission denied.",
        "Traceback (most recent call last):",
        "restored: phone 3 sent a backup.",
        "OSError: [Errno 30] Read-only file system",
    ):
        assert only_own_clauses(line) == only_own_words(line) == line


def test_a_slip_in_the_code_keeps_the_codes_names_and_no_others():
    line = "AttributeError: 'NoneType' object has no attribute '{}'"
    shown = line.replace("'", "")
    assert only_own_clauses(line.format("wind")) == shown.format("wind")
    for name in ("Max", "fennwick", "red"):
        assert only_own_clauses(line.format(name), ["Red"]) == shown.format("***")


def test_our_own_sentences_stay_whole_and_a_units_chosen_name_goes():
    for line in ("Scores are being saved again.", "serving: http://uno-madness.local:8080"):
        assert only_own_words(line) == line
    assert only_own_words("serving: http://home.local:8080") == "serving: http://***.local:8080"
    assert only_own_words("ready: Fennwick-servo-knob") == "ready: ***"


def test_a_traceback_keeps_its_places_and_the_systems_reason():
    reason = "OSError: [Errno 30] Read-only file system"
    assert only_own_words(f"{reason}: '/home/ann'") == f"{reason}: ***"
    line = '  File "/home/ann/uno_firmware/service/journal.py", line 12, in log_meaning'
    assert only_own_words(line) == "  File journal.py, line 12, in log_meaning"


def test_the_kept_log_is_written_only_when_it_changes_and_never_piles_up(card):
    first, second = keep_a_log(card, "a", "ready", looks=2)
    assert first == second != []
    for boot in "bcdefghijkk":  # The last is a restart of the keeper within one boot.
        keep_a_log(card, boot, "ready")
    assert {file.name for file in card.path(system_log.KEPT).iterdir()} == {
        "10-j.json",
        "11-k.json",
    }


def test_version_1_of_the_kept_log_opens_and_a_damaged_part_costs_only_itself(card):
    card.put(f"{system_log.KEPT}/1-a.json", (HERE / "kept-log-1.json").read_text())
    card.put(f"{STATE}/{last_selftest.FILE}", "{")
    card.put(f"{STATE}/scores.db", "ruined")
    report = report_of(card)
    assert "9.5 kernel: hwmon hwmon1: Undervoltage detected!" in report
    assert report.count("This part cannot be read") == 1


def test_on_a_desktop_the_command_reports_the_last_self_test_and_overwrites_only_a_report(tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text("pin_factory: mock\n")
    places = ["--config", str(config), "--state-dir", str(tmp_path / "state")]
    main(["selftest", "--auto", *places])
    assert [main(["report", str(file), *places]) for file in (tmp_path, tmp_path, config)] == [
        0,
        0,
        2,
    ]
    assert "pi.model: The pins are mock ones" in (tmp_path / bug_report.FILE_NAME).read_text()
    assert config.read_text() == "pin_factory: mock\n"


@pytest.mark.parametrize(
    "stock", ["root=x rootwait\r\n", "root=x", "cgroup_enable=memory root=x\n"]
)
def test_the_installer_turns_memory_limits_on_once_and_undoes_only_its_own_word(card, stock):
    card.put(kernel_options.FILE, stock)
    assert [kernel_options.add(card), kernel_options.add(card)] == ["cgroup" not in stock, False]
    assert card.text(kernel_options.FILE).splitlines()[0].split().count("cgroup_enable=memory") == 1
    kernel_options.take_out(card)
    assert card.read(kernel_options.FILE) == stock.encode()
