#!/usr/bin/env bash
# Makes the Debian root that an image starts from: root.sh ARCH FOLDER PACKAGE-LIST...
set -euo pipefail
arch=$1 root=$2
shift 2

# Backports come from the same mirror, and only where a list asks for them by name.
# The kernel's own initramfs would be made for the machine that builds; build.sh makes the real one.
# shellcheck disable=SC2016
mmdebstrap --mode=root --variant=essential --architectures="$arch" \
    --components="main non-free-firmware" --include="$(cat "$@" | paste -sd,)" \
    --dpkgopt="$(dirname "$0")/common/dpkg-excludes" \
    --setup-hook='sed -i "1{p; s/ trixie / trixie-backports /}" "$1/etc/apt/sources.list"' \
    --setup-hook='mkdir -p "$1/etc/tiny-initramfs"' \
    --setup-hook='echo AUTO_MODULES=no MICROCODE=no >"$1/etc/tiny-initramfs/tiny-initramfs.conf"' \
    trixie "$root"
