#!/usr/bin/env bash
# Builds Debian's package of RAUC for the Pi, with rauc.patch: rauc.sh FOLDER
set -euo pipefail
mkdir "$1"

build='set -e
sed -i "1{p; s/^deb /deb-src /}" /etc/apt/sources.list
dpkg --add-architecture arm64
apt-get -qq update
apt-get -qqy install gcc-aarch64-linux-gnu g++-aarch64-linux-gnu
apt-get -qqy build-dep --host-architecture=arm64 --build-profiles=cross,nocheck rauc
apt-get -qq source rauc
cd rauc-*/
patch -p1 </rauc.patch
DEB_BUILD_OPTIONS=nocheck dpkg-buildpackage --host-arch=arm64 --build-profiles=cross,nocheck -B -uc
mv ../rauc_*_arm64.deb /rauc.deb'

mmdebstrap --mode=root --variant=apt --format=null \
    --customize-hook="upload $(dirname "$0")/rauc.patch /rauc.patch" \
    --customize-hook="chroot \"\$1\" sh -c '$build'" \
    --customize-hook="download /rauc.deb $1/rauc.deb" \
    trixie
