"""The update file: its format, and the check that the page and the card both make of it.

The file has four parts:

1. The line `MAGIC`, which gives the format's version.
2. One line of JSON: the `Build`, and the size and SHA-256 of the last part.
3. An OpenSSH signature of those two lines, as `ssh-keygen -Y sign` writes it.
4. A zip of the program, with the libraries that it needs as wheels.

The signature covers the zip through its checksum, so the file is checked without being held in
memory. Cards keep the check that they were built with, so this format must never change: put
anything new inside the zip. `image.update_file` writes one, and `card.programs` unpacks it.
"""

import hashlib
import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import IO, Any, NamedTuple

from uno_firmware.errors import InputError

MAGIC = b"UNO Madness update, format 1\n"
PURPOSE = "uno-madness-update"
"""Signed along with the file, so that nothing else that the key has signed can pass for one."""
MAX_BYTES = 64 * 1024 * 1024

_MOST_HEADER_BYTES = 8192
_HEADER = re.compile(
    rb"(?P<signed>[^\n]*\n(?P<facts>[^\n]*)\n)"
    rb"(?P<signature>-----BEGIN SSH SIGNATURE-----\n[^-]*-----END SSH SIGNATURE-----\n)?"
)
_GET_IT_AGAIN = "Download it, or copy it, again."


class Build(NamedTuple):
    """One build of the program."""

    version: str
    committed: int
    """When its last commit was made, in Unix time. It orders the builds of one version."""
    system: int
    """In an update, the oldest card system that it runs on. On a card, the card's own."""

    @property
    def age(self) -> tuple[tuple[int, ...], int]:
        """Greater for a later build."""
        return tuple(map(int, re.findall(r"\d+", self.version)[:3])), self.committed


class AlreadyInstalledError(InputError):
    """The file is sound, and is the very build that is running."""


def check(file: Path, signers: Path, running: Build) -> Build:
    """The build in `file`, if this card may install it. Otherwise `InputError` says why not.

    `signers` is the card's list of public keys, in the form that `ssh-keygen` reads.
    """
    if file.stat().st_size > MAX_BYTES:
        raise InputError(f"It is over {MAX_BYTES >> 20} MiB, so it is not an update file.")
    with file.open("rb") as opened:
        facts = _signed_facts(opened, signers)
        if file.stat().st_size < opened.tell() + facts["size"]:
            raise InputError(f"It is cut short. {_GET_IT_AGAIN}")
        if hashlib.file_digest(opened, "sha256").hexdigest() != facts["sha256"]:
            raise InputError(f"It is damaged. {_GET_IT_AGAIN}")
    build = Build(*(facts[name] for name in Build._fields))
    if build.system > running.system:
        raise InputError(
            f"Version {build.version} needs a newer operating system than this card has. Make a"
            " backup, and flash that version's card image instead."
        )
    if build.age == running.age:
        raise AlreadyInstalledError(f"The unit has this build of version {build.version} already.")
    if build.age < running.age:
        raise InputError(
            f"It has version {build.version}, and is older than the unit's own build of"
            f" {running.version}. An older program might not be able to read the scores."
        )
    return build


def _signed_facts(opened: IO[bytes], signers: Path) -> dict[str, Any]:
    """The header's JSON, which is read only once it is trusted. The file is left at the zip."""
    start = opened.read(_MOST_HEADER_BYTES)
    # A download that failed may leave an empty file, or a web page, under the right name.
    if not MAGIC.startswith(start[: len(MAGIC)]):
        raise InputError(
            "It is not an update file. The right one has a name that ends in .update. If this one"
            " has too, download it again."
        )
    header = _HEADER.match(start)
    if not (header and header["signature"]):
        if len(start) < _MOST_HEADER_BYTES:
            raise InputError(f"It is cut short. {_GET_IT_AGAIN}")
        raise InputError("It is not signed, so the unit cannot tell who made it.")
    with tempfile.NamedTemporaryFile(buffering=0) as signature:
        signature.write(header["signature"])
        verify = ["ssh-keygen", "-Y", "verify", "-I", PURPOSE, "-n", PURPOSE]
        command = [*verify, "-f", str(signers), "-s", signature.name]
        if subprocess.run(command, input=header["signed"], capture_output=True).returncode:
            raise InputError(
                "It was not signed by whoever built this card, or has been changed since. Get the"
                " update from where the card's image came from."
            )
    opened.seek(header.end())
    return dict(json.loads(header["facts"]))
