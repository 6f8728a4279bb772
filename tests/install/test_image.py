"""The image's checks and changes, on files. `make test-pi` builds and boots a whole one."""

import gzip
import lzma
import zipfile

import pytest

from image import appliance
from image.__main__ import main
from image.disk import FAT, LINUX, MIB, Disk, Partition, check_disk, check_root, unpack
from installer.machine import RefusedError

ROOT = "PARTUUID=04030201-02"
TRIXIE = f"console=tty1 root={ROOT} rootfstype=ext4 fsck.repair=yes rootwait resize"
BOOKWORM = TRIXIE.replace("resize", "init=/usr/lib/raspberrypi-sys-mods/firstboot")
STOCK = {
    "/etc/rpi-issue": "Raspberry Pi reference\nGenerated using pi-gen, URL, 1a2b, stage2\n",
    "/usr/lib/os-release": "ID=debian\nVERSION_CODENAME=trixie\n",
    "/usr/bin/dpkg": "\x7fELF".ljust(18) + "\xb7",
    "/etc/fstab": f"PARTUUID=04030201-01 /boot/firmware vfat\n{ROOT}  /  ext4\n",
    "/etc/machine-id": "uninitialized\n",
    "/usr/lib/modules/6.12-v8/modules.dep": "kernel/fs/overlayfs/overlay.ko.xz:\n",
    "/etc/shadow": "root::1:::::\npi:$y$salt$hash:1:::::\n",
    "/etc/ssh/ssh_host_rsa_key": "shared by every card",
}


@pytest.fixture
def disk(pi, tmp_path):
    disk = Disk(pi, tmp_path / "base.img")
    disk.file.write_bytes((bytes(440) + b"\1\2\3\4").ljust(510, b"\0") + b"\x55\xaa")
    disk.set_partition(1, Partition(FAT, MIB, MIB))
    disk.set_partition(2, Partition(LINUX, 2 * MIB, MIB))
    disk.boot_files = {"config.txt": "", "cmdline.txt": TRIXIE}
    disk.read_boot_file = disk.boot_files.get
    for name, text in STOCK.items():
        pi.write(name, text.encode("latin-1"))
    return disk


def zipped(data, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("base.img", data)
    return path.read_bytes()


@pytest.mark.parametrize("pack", [lzma.compress, gzip.compress, zipped])
def test_a_compressed_base_is_unpacked_unless_it_is_cut_short(pack, tmp_path):
    data, file, out = b"start" + bytes(2 * MIB), tmp_path / "download", tmp_path / "out"
    file.write_bytes(pack(data, file) if pack is zipped else pack(data))
    unpack(file, out)
    assert out.read_bytes() == data
    file.write_bytes(file.read_bytes()[:-30])
    with pytest.raises(RefusedError, match="Download it again"):
        unpack(file, out)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda disk: disk.file.write_text("<html>"), "no partition table"),
        (lambda disk: disk.set_partition(3, Partition(LINUX, 3 * MIB, MIB)), "0c 83 83"),
        (lambda disk: disk.file.write_bytes(disk.file.read_bytes()[:MIB]), "cut short"),
        (lambda disk: disk.boot_files.pop("config.txt"), "no config.txt"),
        (lambda disk: disk.boot_files.update({"cmdline.txt": "root=LABEL=x"}), f"root={ROOT}"),
    ],
)
def test_a_disk_with_another_layout_is_refused(disk, spoil, reason):
    check_disk(disk)
    spoil(disk)
    with pytest.raises(RefusedError, match=reason):
        check_disk(disk)


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("/etc/rpi-issue", "", "pi-gen"),
        ("/etc/rpi-issue", "Generated using pi-gen, stage4", "Desktop"),
        ("/usr/lib/os-release", "VERSION_CODENAME=bullseye", "bullseye"),
        ("/usr/bin/dpkg", "\x7fELF".ljust(18) + "\x28", "not for arm64"),
        ("/etc/fstab", "PARTUUID=04030201-01 /boot vfat", "/boot/firmware"),
        ("/etc/machine-id", "0123456789abcdef" * 2, "in use"),
        ("/usr/lib/modules/6.12-2712/modules.dep", "", "overlay"),
    ],
)
def test_another_system_is_refused(pi, disk, name, text, reason):
    check_root(pi.path("/"), disk, "arm64")
    pi.put(name, text)
    with pytest.raises(RefusedError, match=reason):
        check_root(pi.path("/"), disk, "arm64")


@pytest.mark.parametrize("stock", [TRIXIE, BOOKWORM])
def test_the_kernel_is_told_not_to_grow_or_write_the_root(stock):
    assert appliance.command_line(stock).split()[1:] == [
        *(f"root={ROOT}", "rootfstype=ext4", "rootwait", "cgroup_enable=memory"),
        "cpufreq.default_governor=ondemand",
        *("ro", "fsck.mode=skip", "init=/opt/uno-madness/card/init"),
    ]


def test_no_password_or_key_is_shared_between_cards(pi, disk):
    appliance.convert(pi, ROOT)
    assert pi.text("/etc/shadow") == "root:*:1:::::\npi:*:1:::::\n"
    assert list(pi.path("/etc/ssh").glob("ssh_host*")) == []


@pytest.mark.parametrize(("typed", "reason"), [("", "BASE=FILE"), ("none.img", "no file none.img")])
def test_a_wrong_call_says_what_is_needed(typed, reason, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["image", typed])
    monkeypatch.setenv("PATH", "/usr/bin")
    monkeypatch.setattr("os.umask", lambda _: 0)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main() == 2
    assert reason in capsys.readouterr().err
