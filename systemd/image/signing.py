"""The builder's key, which signs updates. A card trusts only the key that it was built with.

It is an OpenSSH key, made on first use in the builder's own config folder, or wherever `UPDATE_KEY`
says. It never lies in the checkout, where it could be committed.
"""

import os
import subprocess
from pathlib import Path

from installer.machine import InstallError, Machine, RefusedError
from uno_firmware.update import PURPOSE


def key_file(host: Machine) -> Path:
    """The private key, made now if there is none. Under sudo it is still the caller's own."""
    caller = os.environ.get("SUDO_USER", "")
    if named := os.environ.get("UPDATE_KEY"):
        # zsh and dash leave the ~ in `make update UPDATE_KEY=~/update-key` as it is.
        key = Path(f"~{caller}{named[1:]}").expanduser() if named[:2] == "~/" else Path(named)
        if not key.is_file():
            raise RefusedError(f"UPDATE_KEY names {named}, but there is no such file.")
        return key.absolute()
    key = Path(f"~{caller}/.config/uno-madness/update-key").expanduser()
    if not key.exists():
        as_caller = ("runuser", "-u", caller, "--") if caller and os.geteuid() == 0 else ()
        host.run(*as_caller, "mkdir", "-p", key.parent)
        host.run(*as_caller, "ssh-keygen", "-qted25519", "-N", "", "-C", PURPOSE, "-f", key)
        host.say(f"Made {key}. Keep a copy: your cards take only updates that it has signed.")
    return key


def signers(key: Path) -> bytes:
    """The line that makes a card trust this key, and only for updates.

    The key's comment is left out. It names the builder's account and computer, and images are
    published.
    """
    kind, public, *_comment = _ssh_keygen("-y", "-f", str(key)).split()
    return f'{PURPOSE} namespaces="{PURPOSE}" {kind.decode()} {public.decode()}\n'.encode()


def signature(key: Path, message: bytes) -> bytes:
    return _ssh_keygen("-Y", "sign", "-n", PURPOSE, "-f", str(key), given=message)


def _ssh_keygen(*words: str, given: bytes = b"") -> bytes:
    done = subprocess.run(["ssh-keygen", *words], input=given, capture_output=True)
    if done.returncode:
        raise InstallError(f"ssh-keygen cannot use the key: {done.stderr.decode().strip()}")
    return done.stdout
