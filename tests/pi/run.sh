#!/bin/bash
# `make test-pi`: the image on an emulated Pi 3, and on the quicker x86 guest.
# Needs x86-64 Debian 12, and root. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/../.."
out=build/pi rig=tests/pi/rig
HOST_PACKAGES=(
    mmdebstrap qemu-user-static mtools dosfstools fdisk device-tree-compiler cpio kmod openssl xz-utils
    ninja-build meson libglib2.0-dev libpixman-1-dev libfdt-dev dpkg-dev
    swig gcc-aarch64-linux-gnu libc6-dev-arm64-cross openssh-client
)

# Usage: cached FILE INPUTS... -- COMMAND...
cached() {
    local file=$1 inputs=() recipe
    shift
    while [ "$1" != -- ]; do inputs+=("$1") && shift; done
    recipe=$(find "${inputs[@]}" -type f ! -name '*.pyc' ! -path '*.egg-info/*' -exec sha256sum {} + | sort | sha256sum)
    [ "$recipe" != "$(cat "$file.recipe" 2>/dev/null)" ] || return 0
    echo "Building $file."
    rm -f "$file" "$file.recipe"
    "${@:2}"
    echo "$recipe" >"$file.recipe"
}

tests/kernel/run.sh --collect-only >/dev/null # Its guest has the pins for x86.
dpkg --status "${HOST_PACKAGES[@]}" >/dev/null 2>&1 ||
    DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${HOST_PACKAGES[@]}" >/dev/null
mkdir -p $out
cached $out/qemu $rig/{build-emulator.sh,*.c} -- $rig/build-emulator.sh $out/qemu
export UPDATE_KEY=$out/update-key
[ -f $UPDATE_KEY ] || ssh-keygen -qt ed25519 -N '' -f $UPDATE_KEY
for arch in arm64 amd64; do
    debian=$out/debian-$arch.tar base=$out/base-$arch.img image=$out/uno-madness-$arch.img.xz
    cached "$debian" $rig/build-debian.sh -- $rig/build-debian.sh $arch "$debian"
    cached "$base" "$debian.recipe" build/kernel/recipe $rig/{build-base.sh,init} -- \
        $rig/build-base.sh $arch "$debian" "$base"
    cached "$image" "$base.recipe" $UPDATE_KEY.pub pyproject.toml hal firmware sim systemd -- \
        make --silent image BASE="$base" ARGS="--architecture $arch --out $image"
done
# Each emulator uses one core.
exec python -m pytest tests/pi --timeout 0 -vv --tb=short -rfP --numprocesses auto --maxprocesses 4 \
    --dist worksteal "$@"
