#!/usr/bin/env bash
# Builds a flashable image and its update bundle in images/build: build.sh pc|pi [--kms] [--raw]
#   --kms  adds Mesa, for the KMS display
#   --raw  stops before compressing the image, which is enough for the tests
set -euo pipefail
umask 022
export LC_ALL=C

fail() { echo "$0: $1" >&2 && exit 2; }
usage() { fail "the arguments are pc|pi [--kms] [--raw]"; }

board=${1:-}
case $board in
pc) arch=amd64 ;;
pi) arch=arm64 ;;
*) usage ;;
esac
name=$board compress=true
slot_size=768 # MiB. Every later bundle has to fit the cards that are out there
lists=(common/packages "$board/packages")
for flag in "${@:2}"; do
    case $flag in
    --kms) name=$board-kms lists+=(common/packages-kms) ;;
    --raw) compress=false ;;
    *) usage ;;
    esac
done
((EUID == 0)) || fail "run it as root"
for tool in mmdebstrap arch-test mke2fs mkfs.vfat mcopy sfdisk xz git python3 \
    depmod dtc mkimage mksquashfs openssl rauc; do
    command -v "$tool" >/dev/null || fail "$tool is missing; docs/appliance.md lists what to install"
done

# Mounts of its own, so that none outlives the build.
[[ ${CABINET_UNSHARED:-} ]] || CABINET_UNSHARED=1 exec unshare --mount "$0" "$@"
keys=$(realpath -m "${CABINET_KEYS:-$HOME/.config/solitaire-cabinet/keys}")
cd "$(dirname "$0")"
work=$(mktemp -d "$PWD/build/work.XXXXXX")
trap 'rm -rf --one-file-system "$work"' EXIT
# shellcheck source=/dev/null
source common/root/usr/local/lib/cabinet.sh
root=$work/root boot=$work/boot disk=$work/disk bundle=$work/bundle out=build/solitaire-cabinet-$name
# With map:1 the console has no screen, so nothing writes over the splash.
command_line="rootfstype=ext4 ro panic=5 sysctl.kernel.sysrq=0 audit=0 apparmor=0"
command_line+=" console=tty1 vt.global_cursor_default=0"
command_line+=" fbcon=map:1 quiet loglevel=0 systemd.show_status=no"

# Prints a boot loader's script, with the kernel's command line and the sectors of cabinet.sh.
filled() {
    sed -e "s|@COMMAND_LINE@|$command_line|; s/@GOOD@/$GOOD/g; s/@TRIAL@/$TRIAL/g" \
        -e "$(printf 's/@GOOD_HEX@/%#x/g; s/@TRIAL_HEX@/%#x/g' "$GOOD" "$TRIAL")" "$@"
}

emulate_foreign_programs() {
    arch-test "$arch" >/dev/null && return
    local format=/usr/lib/binfmt.d/qemu-aarch64.conf
    [[ $arch == arm64 && -f $format ]] || fail "$arch programs do not run; install qemu-user-static"
    mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
    cat "$format" >/proc/sys/fs/binfmt_misc/register
}

make_key() {
    [[ -f $keys/key.pem ]] && return
    mkdir -p "$keys"
    openssl req -x509 -newkey rsa:3072 -nodes -days 36500 -subj "/CN=Solitaire Cabinet builder" \
        -keyout "$keys/key.pem" -out "$keys/certificate.pem" 2>/dev/null
    echo "Made a signing key in $keys. Keep it: these cards take no other's updates." >&2
}

# Debian's part is slow and seldom changes, so it is kept until its recipe does.
copy_debian() {
    local kept
    kept=build/debian-$name-$(cat root.sh common/dpkg-excludes "${lists[@]}" | md5sum | cut -c-8)
    if [[ ! -d $kept ]]; then
        ./root.sh "$arch" "$work/debian" "${lists[@]}"
        mv "$work/debian" "$kept"
    fi
    cp -a "$kept" "$root"
    kernel=$(ls "$root/usr/lib/modules")
}

install_cabinet() {
    local deb
    deb=$(./package.sh "$arch")
    version=$(dpkg-deb --field "$deb" Version)
    cp "$deb" "$root/cabinet.deb"
    chroot "$root" dpkg --force-unsafe-io --install /cabinet.deb
    rm "$root/cabinet.deb"
}

configure_system() {
    cp -r --no-preserve=ownership common/root/. "$root"
    echo "$version" >"$root/etc/cabinet-version"
    cp "$keys/certificate.pem" "$root/etc/rauc"
    sed -i "s/@NAME@/$name/" "$root/etc/rauc/system.conf"
    local systemctl=(systemctl --quiet --root="$root")
    "${systemctl[@]}" enable cabinet-errand.socket cabinet-network.service cabinet-shell@tty{1,S0,S1}.service
    # cabinet-network starts these, if the operator's file asks for a network.
    "${systemctl[@]}" disable cabinet-link iwd systemd-{resolved,timesyncd}
    "${systemctl[@]}" set-default multi-user.target
    xargs "${systemctl[@]}" mask <common/masked-units
    # Raspberry Pi Imager's customisation asks for this target, and the game must start all the same.
    ln -s /usr/lib/systemd/system/multi-user.target "$root/etc/systemd/system/kernel-command-line.target"
    # What a first boot would make, if it could write.
    mkdir -p "$root"/{boot/firmware,var/lib/{iwd,solitaire-cabinet,systemd/{linger,timesync}}}
    : >"$root/etc/machine-id"
    ln -sf /run/systemd/resolve/resolv.conf "$root/etc/resolv.conf"
    ln -sf /run/cabinet-image/iwd.conf "$root/etc/iwd/main.conf"
}

# The kernel lies in the slot, so that an update brings its own.
add_kernel() {
    python3 modules.py "$root" common/{needed,boot}-modules "$board"/*-modules
    chroot "$root" mktirfs -o /boot/initrd.img \
        --include-modules="$(cat {common,"$board"}/boot-modules | grep -v '^#' | xargs | tr ' ' ,)" "$kernel"
    mv "$root/boot/vmlinuz-$kernel" "$root/boot/vmlinuz"
}

add_owners_files() {
    mkdir "$boot"
    # With the line ends that every Notepad shows.
    sed 's/$/\r/' common/README.txt >"$boot/README.txt"
    sed 's/$/\r/' "$root/etc/solitaire-cabinet/cabinet.toml" >"$boot/cabinet.toml"
}

list_packages() {
    local package version licences metadata
    # shellcheck disable=SC2016
    dpkg-query --admindir="$root/var/lib/dpkg" --show | while read -r package version; do
        package=${package%:*}
        licences=$(sed -n 's/^License: *\(.\+\)/\1/p' "$root/usr/share/doc/$package/copyright" | sort -u)
        printf '%s\t%s\t%s\n' "$package" "$version" \
            "$(paste -sd';' <<<"${licences:-see /usr/share/doc/$package/copyright}")"
    done
    for metadata in "$root"/usr/lib/solitaire-cabinet/*.dist-info/METADATA; do
        grep -m3 -E '^(Name|Version|License|License-Expression): ' "$metadata" | cut -d' ' -f2- |
            paste -s | sed 's/^/python:/'
    done
}

make_slot() {
    # shellcheck disable=SC2016
    grep -v '^#' common/unused-files | xargs -I{} bash -c 'cd "$0" && rm -rf {}' "$root"
    local size=$(($(du -sm "$root" | cut -f1) * 21 / 20 + 16))
    ((size <= slot_size)) || fail "the system takes $size MiB, and a slot has $slot_size"
    mkdir "$bundle"
    mke2fs -qF -t ext4 -b 4096 -m 0 -O ^has_journal,metadata_csum_seed -L cabinet-root -d "$root" \
        "$bundle/root.ext4" "${size}M"
}

write_disk() {
    local data_at=$((128 + 2 * slot_size))
    truncate -s $((data_at + 128))M "$disk"
    sfdisk --quiet "$disk" <<END
start=4MiB, size=124MiB, type=c, bootable
start=128MiB, size=${slot_size}MiB, type=83
start=$((128 + slot_size))MiB, size=${slot_size}MiB, type=83
start=${data_at}MiB, size=128MiB, type=83
END
    mkfs.vfat -F 32 -s 2 -n CABINET --offset 8192 "$disk" $((124 * 1024)) >/dev/null 2>&1
    mcopy -s -i "$disk@@4M" "$boot"/* ::
    dd if="$bundle/root.ext4" of="$disk" bs=1M seek=128 conv=notrunc,sparse status=none
    mke2fs -qF -t ext4 -b 1024 -m 1 -L cabinet-data \
        -E offset=$((data_at << 20)),nodiscard,lazy_itable_init=0 "$disk" 128M
    export card=$disk # in place of the disk that this machine runs from
    write_state "$GOOD" good=A
    write_state "$TRIAL"
}

write_bundle() {
    # The kernel finds its slot by UUID, so a half-written one must not have the flashed one's.
    tune2fs -U random "$bundle/root.ext4" >/dev/null
    cat >"$bundle/manifest.raucm" <<END
[update]
compatible=solitaire-cabinet-$name
version=$version

[bundle]
format=verity

[image.root]
filename=root.ext4
END
    # Large blocks, as a cabinet that streams it asks for each in turn.
    rauc bundle --cert="$keys/certificate.pem" --key="$keys/key.pem" \
        --mksquashfs-args="-b 1M -comp zstd -Xcompression-level 6" --keyring="$keys/certificate.pem" "$bundle" "$out.raucb" &>"$work/log" ||
        fail "$(<"$work/log")"
}

# shellcheck source=/dev/null
source "$board/loader.sh"
emulate_foreign_programs
make_key
copy_debian
install_cabinet
configure_system
add_kernel
add_owners_files
add_loader
list_packages >"$out.packages.tsv"
make_slot
write_disk
rm -f "$out".{raucb,img.xz,img.xz.sha256}
write_bundle
mv "$disk" "$out.img"
if $compress; then
    xz --keep --threads=0 -6 "$out.img"
    (($(stat -c%s "$out.img.xz") < 150 << 20)) || fail "$out.img.xz is over 150 MiB"
    (cd build && sha256sum "${out#build/}.img.xz" >"${out#build/}.img.xz.sha256")
fi
du -h --apparent-size "$PWD/$out".*
