"""`python -m tests.pi.boot_time IMAGE...`: the wait from the plug to the chime, on the emulated Pi.

The images take turns, so that a busy host slows them alike. Each card's first boot, which sets it
up, is left out. Only the ratio means anything: the emulator is far slower than a Pi, runs its four
cores on one, and skips the Pi's own boot firmware.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import tests.install  # noqa: F401  It puts systemd/ on the path.
from image.disk import unpack
from tests.pi.card import Card
from tests.pi.units import Pi3

BOOTS = 3
_WAITED_FOR = "journalctl -b -o short-monotonic | sed -n '/systemd.1.: /,/uno-madness.*: ready/p'"


def seconds_to_chime(card, *, explain=False):
    began = time.monotonic()
    with Pi3(card) as pi:
        pi.await_chime()
        if explain:
            print(pi.run(_WAITED_FOR))
        return pi.chimed_at - began


def main(images):
    with tempfile.TemporaryDirectory() as scratch:
        cards = []
        for number, image in enumerate(images):
            (folder := Path(scratch, str(number))).mkdir()
            unpack(image, folder / "image")
            cards.append(Card(folder / "image", folder / "card.img"))
            print(f"{image}: first boot {seconds_to_chime(cards[-1]):.0f} s", flush=True)
        rounds = [[seconds_to_chime(card, explain=not n) for card in cards] for n in range(BOOTS)]
    baseline = statistics.median(seconds[0] for seconds in rounds)
    for image, seconds in zip(images, zip(*rounds, strict=True), strict=True):
        each = ", ".join(f"{one:.1f}" for one in seconds)
        print(f"{image}: {each} s; median {statistics.median(seconds) / baseline:.2f}x the first's")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
