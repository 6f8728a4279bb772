import re
import tracemalloc
from pathlib import Path

import pytest

from image import signing, update_file
from installer.machine import Machine, RefusedError
from tests.install import CHECKOUT
from tests.install.updates import RUNNING, needs_ssh_keygen, new_key, update
from uno_firmware.errors import InputError
from uno_firmware.update import MAGIC, MAX_BYTES, AlreadyInstalledError, Build, check

pytestmark = needs_ssh_keygen
FIXTURES = Path(__file__).with_name("update-1")


@pytest.fixture
def key(tmp_path):
    return new_key(tmp_path / "key")


@pytest.fixture
def checked(key, tmp_path):
    (tmp_path / "signers").write_bytes(signing.signers(key))

    def checked(content, size=None):
        with (tmp_path / "file").open("wb") as file:
            file.write(content)
            file.truncate(size)
        return check(tmp_path / "file", tmp_path / "signers", RUNNING)

    return checked


@pytest.mark.parametrize(("version", "committed"), [("0.10.0", 5), ("0.2.0", 1001)])
def test_a_later_version_or_a_later_build_of_the_same_one_is_taken(
    key, checked, version, committed
):
    assert checked(update(key, version, committed)) == Build(version, committed, 1)


def test_a_file_of_format_1_is_still_taken():
    assert check(FIXTURES / "small.update", FIXTURES / "signers", RUNNING).version == "0.3.0"


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda good: b"", "cut short"),
        (lambda good: good[:10], "cut short"),
        (lambda good: b"hello", "not an update file"),
        (lambda good: b"<!doctype html>" + good, "not an update file.*download it again"),
        (lambda good: good[good.index(b"PK\3\4") :], "not an update file"),
        (lambda good: good.replace(b"\n", b"\r\n"), "not an update file"),
        (lambda good: good[: len(MAGIC) + 20], "cut short"),
        (lambda good: good[:300], "cut short"),
        (lambda good: good[:-1], "cut short"),
        (lambda good: good + b"\0", "damaged"),
        (lambda good: good[:-40] + bytes(40), "damaged"),
        (
            lambda good: re.sub(rb"-----BEGIN.*?END SSH SIGNATURE-----\n", b"", good, flags=re.S),
            "not signed, so",
        ),
        (lambda good: good.replace(b"0.3.0", b"0.4.0", 1), "changed since"),
    ],
)
def test_a_spoilt_file_is_refused_with_its_fault(key, checked, spoil, reason):
    with pytest.raises(InputError, match=reason):
        checked(spoil(update(key)))


def test_another_builders_update_is_refused(checked, tmp_path):
    with pytest.raises(InputError, match="whoever built this card"):
        checked(update(new_key(tmp_path / "stranger")))


@pytest.mark.parametrize(
    ("build", "error", "reason"),
    [
        (("0.3.0", 2000, 2), InputError, "newer operating system"),
        (("0.1.9", 2000, 1), InputError, "older"),
        (("0.2.0", 999, 1), InputError, "older"),
        (RUNNING, AlreadyInstalledError, "already"),
    ],
)
def test_a_sound_file_that_does_not_suit_the_card_is_refused(key, checked, build, error, reason):
    with pytest.raises(error, match=reason):
        checked(update(key, *build))


def test_a_large_file_is_never_held_in_memory_and_an_oversized_one_is_not_read(key, checked):
    good = update(key)
    tracemalloc.start()
    with pytest.raises(InputError, match="damaged"):
        checked(good, size=MAX_BYTES // 4)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < MAX_BYTES // 32
    with pytest.raises(InputError, match="over 64 MiB"):
        checked(good, size=MAX_BYTES + 1)


def test_an_update_has_all_that_a_card_runs_and_no_window():
    names = dict(update_file.program_files(CHECKOUT))
    wanted = ("card/prepare.py", "installer/machine.py", "uno_hal/wiring.py", "uno_sim/cli.py")
    assert names.keys() >= {*wanted, "uno_firmware/language/locales/de.po"}
    assert not [name for name in names if name.startswith("uno_sim/window") or ".pyc" in name]


def test_the_key_is_made_once_outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("SUDO_USER", "UPDATE_KEY"):
        monkeypatch.delenv(name, raising=False)
    key = signing.key_file(Machine())
    assert key.is_relative_to(tmp_path)
    assert signing.signers(key) == signing.signers(signing.key_file(Machine()))


def test_a_key_may_be_named_from_the_home_folder(key, monkeypatch):
    monkeypatch.setenv("HOME", str(key.parent))
    monkeypatch.delenv("SUDO_USER", raising=False)
    monkeypatch.setenv("UPDATE_KEY", f"~/{key.name}")
    assert signing.key_file(Machine()) == key


def test_a_named_key_that_is_missing_is_not_replaced_by_a_new_one(tmp_path, monkeypatch):
    monkeypatch.setenv("UPDATE_KEY", str(tmp_path / "typo"))
    with pytest.raises(RefusedError, match="typo"):
        signing.key_file(Machine())
