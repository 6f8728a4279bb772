"""An update's life on a card: installed, on trial, and then kept or undone."""

import json
import os
from itertools import count
from pathlib import Path
from subprocess import CompletedProcess

import pytest

from card import layout, log_keeper, programs, trial
from card.start import finish_trial
from image import signing
from installer.layout import CONFIG, STATE
from tests.install.scratch_card import ScratchCard
from tests.install.updates import RUNNING, needs_ssh_keygen, new_key, update
from uno_firmware.service import bug_report

pytestmark = needs_ssh_keygen
SCORES = f"{layout.DATA}/state/scores.db"
CHIMES = "ActiveState=active\nNRestarts=0\nStatusText=chimed"
CRASHES = "ActiveState=activating\nNRestarts=2\nStatusText="


class UpdatableCard(ScratchCard):
    def __init__(self, folder, key):
        super().__init__(folder)
        self.key, self.game = key, iter(())
        self.write(layout.SIGNERS, signing.signers(key))
        self.put(f"{layout.CODE}/{layout.BUILD}", json.dumps(RUNNING._asdict()))
        self.boot()
        self.put(SCORES, "every score")

    @property
    def version(self):
        own = self.read(f"{layout.PROGRAM_LINK}/uno_firmware/__init__.py") or b"0.2.0"
        assert json.loads(self.text(layout.RUNNING_BUILD))["version"] == own.decode()
        return own.decode()

    def drop(self, *build, name="uno-madness.update"):
        self.file(name).write_bytes(update(self.key, *build))

    def live(self, *states):
        """Boot, and go through any trial, in which the new program migrates the scores."""
        for _ in range(3):
            if self.boot():
                continue
            if not self.path(layout.TRIAL).exists():
                return
            self.put(SCORES, self.text(SCORES).removesuffix(", migrated") + ", migrated")
            self.game = iter([*states, *states[-1:] * 1000])
            if not finish_trial(self, lambda seconds: None):
                return
        pytest.fail("It reboots again and again.")

    def execute(self, words):
        if words[:2] == ["systemctl", "show"]:
            return CompletedProcess(words, 0, next(self.game), "")
        return super().execute(words)


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    return new_key(tmp_path_factory.mktemp("keys") / "key")


@pytest.fixture
def card(tmp_path, key):
    return UpdatableCard(tmp_path, key)


@pytest.mark.parametrize("name", ["uno-madness-0.3.0.update", "UNO (1).UPDATE", "a.update.txt"])
def test_a_dropped_update_that_chimes_is_kept_and_its_file_goes(card, name):
    card.drop(name=name)
    card.file(f"._{name}").write_text("Finder leaves one of these beside each file.")
    card.live(CHIMES)
    assert "updated to version 0.3.0" in card.report
    card.live()
    assert (card.version, card.notice, card.file(name).exists()) == ("0.3.0", "", False)
    assert card.text(SCORES) == "every score, migrated"
    assert card.path(f"{layout.PROGRAM_LINK}/library/__init__.py").exists()


def test_the_pages_upload_is_checked_again_and_then_installed(card, tmp_path):
    card.write(layout.UPLOAD, update(new_key(tmp_path / "stranger")))
    card.live()
    assert (card.version, card.notice, card.read(layout.UPLOAD)) == ("0.2.0", "update_failed", None)
    card.write(layout.UPLOAD, update(card.key))
    card.live(CHIMES)
    assert (card.version, card.notice, card.read(layout.UPLOAD)) == ("0.3.0", "", None)


@pytest.mark.parametrize(
    "game",
    [
        [CRASHES],
        ["ActiveState=failed\nNRestarts=0\nStatusText="],
        ["ActiveState=active\nNRestarts=0\nStatusText="],
        [CHIMES] * 4 + [CRASHES],
    ],
    ids=["crashes", "refuses the config", "never chimes", "hangs after its chime"],
)
@pytest.mark.parametrize("before", ["0.2.0", "0.2.5"])
def test_an_update_that_fails_is_undone_with_the_scores_from_before_it(card, game, before):
    if before != RUNNING.version:
        card.drop(before)
        card.live(CHIMES)
        card.put(SCORES, "every score")
    card.drop()
    card.live(*game)
    assert (card.version, card.text(SCORES), card.notice) == (
        before,
        "every score",
        "update_failed",
    )
    assert "went back" in card.report
    card.live()
    assert (card.version, card.notice) == (before, "")
    card.drop("0.3.1")
    card.live(CHIMES)
    assert card.version == "0.3.1"


def test_an_update_that_cannot_prepare_the_card_is_undone(card):
    card.drop()
    card.failing = lambda command: command.endswith("run prepare")
    card.live()
    assert (card.version, card.notice) == ("0.2.0", "update_failed")


@pytest.mark.parametrize("how", ["crashes", "cannot prepare", "never gets to its verdict"])
def test_the_report_has_a_failed_trials_log_until_an_update_passes(card, monkeypatch, how):
    boots, boot, execute = count(), card.boot, card.execute

    def new_boot():
        card.put("/proc/sys/kernel/random/boot_id", f"boot{next(boots)}")
        return boot()

    def with_a_journal(words):
        if words[0] != "journalctl":
            return execute(words)
        line = {"__MONOTONIC_TIMESTAMP": 0, "MESSAGE": f"Installing version {card.version}."}
        return CompletedProcess(words, 0, json.dumps(line), "")

    def report():
        return bug_report.make(card.path(CONFIG), card.path(STATE), root=card.path("/")).decode()

    monkeypatch.setattr(card, "boot", new_boot)
    monkeypatch.setattr(card, "execute", with_a_journal)
    card.drop()
    card.failing = lambda command: how == "cannot prepare" and command.endswith("run prepare")
    for _ in range(trial.MOST_BOOTS if "verdict" in how else 0):
        card.boot()
    card.live(CRASHES)
    for _ in range(3):
        log_keeper.copy_now(card)
        card.type_in("report: yes\n")
        card.boot()
    for text in (report(), card.file(bug_report.FILE_NAME).read_text()):
        assert "0.3.0" in text.partition("update that was undone ==")[2]
    card.failing = lambda command: False
    card.drop("0.3.1")
    card.live(CHIMES)
    assert "undone" not in report()


def test_an_update_that_never_gets_to_its_verdict_is_undone(card):
    card.drop()
    versions = [card.boot() or card.version for _ in range(trial.MOST_BOOTS + 1)]
    assert versions == ["0.3.0"] * trial.MOST_BOOTS + ["0.2.0"]


def test_a_bad_file_that_cannot_be_deleted_still_lets_the_unit_play(card, monkeypatch):
    monkeypatch.setattr("card.boot_files.BootFiles.delete", lambda *_: None)
    card.drop()
    card.live(CRASHES)
    assert card.version == "0.2.0"


def test_a_refused_file_changes_nothing_and_is_reported_once(card):
    card.drop("0.3.0", 2000, layout.SYSTEM + 1)
    card.live()
    card.live()
    assert (card.version, card.notice) == ("0.2.0", "update_failed")
    assert card.report.count("newer operating system") == 1
    assert list(card.path(layout.UPDATES).iterdir()) == []


def test_a_full_data_partition_refuses_the_update(card):
    card.drop()
    card.failing = lambda command: command.startswith("cp ")
    card.live()
    assert (card.version, card.notice) == ("0.2.0", "update_failed")
    assert not list(card.path(layout.DATA).glob("trial*"))


def test_the_same_file_again_is_no_trouble_and_old_programs_do_not_pile_up(card):
    for version in ("0.3.0", "0.3.0", "0.4.0", "0.5.0"):
        card.drop(version)
        card.live(CHIMES)
        assert (card.version, card.notice) == (version, "")
    assert len(list(card.path(layout.UPDATES).glob("program-*"))) == 2


def test_with_the_updates_partition_ruined_it_plays_says_so_and_can_be_updated(card):
    card.failing = lambda command: "-o ro,noatime" in command and not card.ran("uno-updates")
    card.live()
    assert (card.version, card.notice) == ("0.2.0", "update_failed")
    card.drop()
    card.live(CHIMES)
    assert (card.version, card.notice) == ("0.3.0", "")


def test_two_refused_files_do_not_make_every_boot_write_to_the_boot_partition(card):
    for name in ("a.update", "b.update"):
        card.file(name).write_text("Not one.")
    card.live()
    report = card.report
    card.live()
    assert (card.report, report.count("was not installed")) == (report, 2)


def test_going_back_is_told_as_bad_news_even_if_it_takes_a_reboot_of_its_own(card):
    card.drop()
    card.boot()
    card.file(layout.BOOT_SETTINGS).write_text("As the new version wants them.")
    card.write(layout.UPLOAD, b"A power cut left it.")
    trial.fail(card)
    card.live()
    assert (card.version, card.notice, card.read(layout.UPLOAD)) == ("0.2.0", "update_failed", None)
    assert "went back" in card.report
    assert json.loads(card.text(layout.UPDATE_NEWS))["failed"]


def test_a_new_version_that_fills_the_data_partition_is_undone(card, monkeypatch):
    def write(name, content, real=card.write):
        if name.startswith(layout.TRIAL):
            raise OSError("No space left on device")
        real(name, content)

    card.drop()
    card.boot()
    card.put(SCORES, "migrated")
    monkeypatch.setattr(card, "write", write)
    card.live()
    assert (card.version, card.text(SCORES)) == ("0.2.0", "every score")


def test_a_verdict_that_cannot_be_recorded_goes_back_before_any_new_score(card):
    card.drop()
    card.boot()
    card.failing = lambda command: "remount,rw" in command and layout.UPDATES in command
    card.live(CHIMES)
    assert (card.version, card.text(SCORES)) == ("0.2.0", "every score")


def test_an_update_does_not_hide_a_mistake_in_the_set_up_file(card):
    card.drop()
    card.type_in("hotspot.password: short\n")
    card.live(CHIMES)
    assert (card.version, card.notice) == ("0.3.0", "setup_mistake")
    assert not json.loads(card.text(layout.UPDATE_NEWS))["failed"]


def test_root_follows_no_link_and_waits_at_no_pipe_that_the_games_user_has_left(card):
    card.remove(CONFIG)
    card.link(CONFIG, layout.ACCESS)
    os.mkfifo(card.path(layout.UPLOAD))
    card.live()
    assert not [
        f for f in card.path(CONFIG).parent.iterdir() if "hotspot_password" in f.read_text()
    ]
    assert not card.path(layout.UPLOAD).exists()


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize(
    ("game", "outcome"),
    [(CHIMES, ("0.3.0", "every score, migrated")), (CRASHES, ("0.2.0", "every score"))],
)
def test_a_power_cut_before_any_rename_loses_nothing(tmp_path, key, monkeypatch, game, outcome):
    for moment in count():
        card, renames = UpdatableCard(tmp_path / str(moment), key), count()
        card.drop()

        def cutting(old, new, real=os.replace, moment=moment, renames=renames):
            if not Path(new).match("run/*/*") and next(renames) == moment:
                raise PowerCut
            real(old, new)

        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", cutting)
            patch.setattr(os, "rename", cutting)
            try:
                card.live(game)
                break
            except PowerCut:
                pass
        card.live(game)
        assert (card.version, card.text(SCORES)) == outcome, moment
        assert bool(programs.chosen(card)) == (game == CHIMES)
    assert moment > 5


def test_a_boot_at_which_nothing_has_changed_skips_the_preparation(card, monkeypatch):
    calls = []
    monkeypatch.setattr("card.prepare.settle", lambda *_: calls.append(1))
    card.boot()
    assert (calls, card.notice) == ([], "")
    assert list(card.path(layout.PROFILES).iterdir())
    card.put(CONFIG, "start: knob")
    card.boot()
    assert calls == [1]
