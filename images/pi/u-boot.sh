#!/usr/bin/env bash
# Builds U-Boot from Debian's source, with u-boot.env as its settings: u-boot.sh FOLDER
# They have to be built in, as U-Boot reads a file of settings only from an SD card.
set -euo pipefail
mkdir "$1"

# shellcheck disable=SC2016
build='set -e
sed -i "1{p; s/^deb /deb-src /}" /etc/apt/sources.list
apt-get -qq update
apt-get -qq source u-boot
mv u-boot-*/ /source
cd /source
export CROSS_COMPILE=aarch64-linux-gnu-
make -s rpi_arm64_defconfig
scripts/config --enable USE_DEFAULT_ENV_FILE --set-str DEFAULT_ENV_FILE /u-boot.env \
    --disable ENV_IS_IN_FAT --enable ENV_IS_NOWHERE --disable TOOLS_MKEFICAPSULE
make -s olddefconfig
make -s -j"$(nproc)" u-boot.bin'

mmdebstrap --mode=root --variant=apt --format=null \
    --include=bc,bison,dpkg-dev,flex,gcc,gcc-aarch64-linux-gnu,libc6-dev,libssl-dev,make,xxd \
    --customize-hook="upload $(dirname "$0")/u-boot.env /u-boot.env" \
    --customize-hook="chroot \"\$1\" sh -c '$build'" \
    --customize-hook="download /source/u-boot.bin $1/u-boot.bin" \
    --customize-hook="download /source/debian/copyright $1/LICENCE.u-boot.txt" \
    trixie
