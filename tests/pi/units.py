"""A card in an emulated unit. QEMU does not run the Pi's boot firmware, so this does its part."""

import re
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from tests.kernel.machine import PATIENCE_SECONDS
from tests.kernel.pi import CLICKS, PINS, PRESS, Pi
from tests.pi.card import BUILD

_SLOW_MACHINE = (
    "panic=-1 norandmaps mitigations=off cryptomgr.notests net.ifnames=0"
    " init_on_alloc=0 nokaslr audit=0 lsm=capability no_timer_check"
    " systemd.mask=serial-getty@.service"
    " systemd.default_timeout_start_sec=900 systemd.show_status=false"
)
WITHOUT_NETWORK = "hurry"
"""rig/init says what else that leaves out."""


class Unit(Pi):
    """Plugged in, and not yet booted."""

    def __init__(self, card, more_options=""):
        self.card, self._options = card, f"{_SLOW_MACHINE} {more_options}"
        self._folder = card.file.parent
        self._console = self._folder / "console.log"
        self.reboots = 0
        self._plug_in()

    def await_chime(self):
        """Through any reboot that the unit asks for."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not self._hear_the_chime(give_up):
            assert "reboot: Restarting system" in self.console(), self.console()[-3000:]
            assert self.reboots < 2, "It reboots again and again."
            self.reboots += 1
            self.pull_the_plug()
            self._plug_in()
        return self

    def await_reboot(self):
        self._qemu.wait(PATIENCE_SECONDS)
        self.await_chime()

    def console(self):
        return self._console.read_text(errors="replace")

    def _plug_in(self):
        self._log_start = "--boot"
        self._line, theirs = socket.socketpair()
        self._replies = self._line.makefile()
        for name in ("kernel8.img", "initramfs8"):
            (self._folder / name).write_bytes(self.card.read(name))
        options = re.sub(r"console=\S+ |\n", "", self.card.read("cmdline.txt").decode())
        # fmt: off
        command = [
            *self._machine(), "-nodefaults", "-display", "none", "-no-reboot",
            "-kernel", self._folder / "kernel8.img", "-initrd", self._folder / "initramfs8",
            "-append", f"console={self.CONSOLE} quiet {options} {self._options}",
            "-serial", f"file:{self._console}",
            "-chardev", f"socket,id=agent,fd={theirs.fileno()}", "-serial", "chardev:agent",
        ]
        # fmt: on
        with theirs:
            self._qemu = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]
            )

    def _meet_the_agent(self):
        """False if the unit went off first."""
        self._line.settimeout(PATIENCE_SECONDS)
        if met := self.is_on and bool(self._replies.readline()):
            return met
        self._qemu.wait()
        return False


class X86Unit(Unit):
    """On the pins of `make test-kernel`."""

    CONSOLE = "ttyS0"

    def press(self):
        self.run(PRESS)

    def _machine(self):
        drive = f"file={self.card.file},format=raw,if=virtio,cache=unsafe"
        return [
            "qemu-system-x86_64",
            "-accel",
            "tcg",
            "-cpu",
            "Nehalem,+rdrand",
            "-m",
            "320",
            "-drive",
            drive,
        ]

    def _hear_the_chime(self, give_up):
        if not self._meet_the_agent():
            return False
        try:
            self.wait_until(
                lambda: self.pulses(PINS.buzzer) > 20, "it chimes", tries=PATIENCE_SECONDS
            )
        except (AssertionError, ConnectionError):
            if "reboot: Restarting system" not in self.console():
                raise
            return False  # An update has failed its trial.
        return True


class ResumedX86Unit(X86Unit):
    """Until the card's own service starts, a boot reads nothing but the root, which never changes.

    So that part runs once for each card, and later boots go on from a copy of the memory.
    """

    def __init__(self, card, more_options=""):
        self._memory, self._monitor = (card.file.with_suffix(end) for end in (".ram", ".monitor"))
        super().__init__(card, f"{more_options} pause")

    def _machine(self):
        resume = ["-incoming", f"exec:cat {self._memory}"] if self._memory.exists() else []
        return [*super()._machine(), *resume, "-monitor", f"unix:{self._monitor},server,nowait"]

    def _plug_in(self):
        is_first = not self._memory.exists()
        super()._plug_in()
        if is_first:
            assert self._replies.readline(), self.console()
        with self._connected_monitor() as monitor, monitor.makefile() as said:
            if is_first:
                saving = f'migrate "exec:cat >{self._memory}"\ncont'
                monitor.sendall(f"migrate_set_parameter max-bandwidth 9G\n{saving}\n".encode())
            while True:
                monitor.sendall(b"info status\n")
                if "running" in next(line for line in said if "VM status" in line):
                    break
                time.sleep(0.1)
        self._line.sendall(b"\n")

    def _connected_monitor(self):
        while (monitor := socket.socket(socket.AF_UNIX)).connect_ex(str(self._monitor)):
            monitor.close()
            assert self.is_on
            time.sleep(0.05)
        return monitor


class Pi3(Unit):
    """Its pins are worked from outside, by way of the chip's registers."""

    CONSOLE = "ttyAMA0"
    _SET, _CLEAR, _LEVELS = 0x3F20001C, 0x3F200028, 0x3F200034
    _PWM_CONTROL, _PWM_RANGE, _PWM_DATA = 0x3F20C000, 0x3F20C010, 0x3F20C014

    def is_high(self, pin):
        return bool(self._register(self._LEVELS) >> pin & 1)

    def servo_us(self):
        if not self._register(self._PWM_CONTROL) & 1:
            return 0
        return round(20_000 * self._register(self._PWM_DATA) / self._register(self._PWM_RANGE))

    def set_switch(self, on):
        self._contact(PINS.run_switch, on, 1)

    def set_board(self, down):
        self._contact(PINS.latch, down, 1)

    def turn(self):
        for _ in range(CLICKS + 2):
            for closed in (True, False):
                for pin in (PINS.knob_a, PINS.knob_b):
                    self._contact(pin, closed, 0.08)

    def press(self):
        self._contact(PINS.knob_press, True, 0.3)
        self._contact(PINS.knob_press, False, 0.3)

    def start_round(self):
        self.get_ready()
        self._contact(PINS.run_switch, True, 0)

    def watch(self, condition, what, seconds=120):
        give_up = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < give_up, f"Gave up waiting until {what}:\n{self.log()}"
            time.sleep(0.01)

    def pull_the_plug(self):
        super().pull_the_plug()
        with suppress(BrokenPipeError):
            self._probe.close()

    def _machine(self):
        # Its four cores share one thread. With a thread each, on a host that has fewer, they wait
        # for one another, and a boot takes up to a minute longer at random.
        # fmt: off
        return [
            BUILD / "qemu", "-M", "raspi3b", "-dtb", self._device_tree(),
            "-drive", f"file={self.card.file},format=raw,if=sd,cache=unsafe",
            "-accel", "tcg,thread=single",
            "-qtest", f"unix:{self._folder}/probe", "-qtest-log", "none",
        ]
        # fmt: on

    def _plug_in(self):
        (self._folder / "probe").unlink(missing_ok=True)
        with socket.create_server(str(self._folder / "probe"), family=socket.AF_UNIX) as server:
            server.settimeout(60)
            super()._plug_in()
            with server.accept()[0] as line:
                self._probe = line.makefile("rw")
        for pin in (PINS.knob_a, PINS.knob_b, PINS.knob_press, PINS.latch, PINS.run_switch):
            self._contact(pin, False, 0)  # QEMU has no pull-ups.

    def _device_tree(self):
        tree, overlay = self._folder / "pi.dtb", self._folder / "pwm.dtbo"
        tree.write_bytes(self.card.read("bcm2837-rpi-3-b.dtb"))
        steps = [
            ["fdtput", "-ptx", tree, "/system", "linux,revision", "a02082"],
            ["fdtput", "-r", tree, "/soc/serial@7e201000/bluetooth"],  # For the console.
        ]
        if "dtoverlay=pwm,pin=12,func=4" in self._boot_settings("config.txt"):
            steps += [["dtc", "-q@", "-o", overlay, Path(__file__).with_name("rig") / "pwm.dts"]]
            steps += [["fdtoverlay", "-i", tree, "-o", tree, overlay]]
        for step in steps:
            subprocess.run(step, check=True)
        return tree

    def _boot_settings(self, name):
        lines = self.card.read(name).decode().splitlines()
        included = (line.split()[1] for line in lines if line.startswith("include "))
        return lines + [line for file in included for line in self._boot_settings(file)]

    def _hear_the_chime(self, give_up):
        edges, was_high = 0, False
        try:
            while edges < 2:
                assert time.monotonic() < give_up, f"No chime:\n{self.console()[-3000:]}"
                assert not self.is_high(PINS.solenoid), "The coil is on during the boot."
                edges += was_high != (was_high := self.is_high(PINS.buzzer))
                time.sleep(0.002 if edges else 0.02)
        except (ConnectionError, IndexError):
            self._qemu.wait()
            return False
        self.chimed_at = time.monotonic()
        return self._meet_the_agent()

    def _contact(self, pin, closed, then_seconds):
        self._ask_the_chip(f"writel {self._CLEAR if closed else self._SET:#x} {1 << pin:#x}")
        time.sleep(then_seconds)

    def _register(self, address):
        return int(self._ask_the_chip(f"readl {address:#x}")[1], 16)

    def _ask_the_chip(self, line):
        print(line, file=self._probe, flush=True)
        return self._probe.readline().split()
