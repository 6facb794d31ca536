#!/usr/bin/env bash
# Builds a flashable image in images/build: build.sh pc|pi [--kms] [--raw]
#   --kms  adds Mesa, for the KMS display
#   --raw  stops before compressing, which is enough for the tests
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
lists=(common/packages "$board/packages")
for flag in "${@:2}"; do
    case $flag in
    --kms) name=$board-kms lists+=(common/packages-kms) ;;
    --raw) compress=false ;;
    *) usage ;;
    esac
done
((EUID == 0)) || fail "run it as root"
for tool in mmdebstrap arch-test mke2fs mkfs.vfat mcopy sfdisk xz git python3; do
    command -v "$tool" >/dev/null || fail "$tool is missing; docs/appliance.md lists what to install"
done

# Mounts of its own, so that none outlives the build.
[[ ${CABINET_UNSHARED:-} ]] || CABINET_UNSHARED=1 exec unshare --mount "$0" "$@"
cd "$(dirname "$0")"
work=$(mktemp -d "$PWD/build/work.XXXXXX")
trap 'rm -rf --one-file-system "$work"' EXIT
root=$work/root boot=$work/boot image=build/solitaire-cabinet-$name.img
uuid=$(</proc/sys/kernel/random/uuid)
command_line="root=UUID=$uuid rootfstype=ext4 ro rootwait panic=5 sysctl.kernel.sysrq=0"
command_line+=" console=tty1 quiet loglevel=0 systemd.show_status=no vt.global_cursor_default=0"
command_line+=" audit=0 apparmor=0"

emulate_foreign_programs() {
    arch-test "$arch" >/dev/null && return
    local format=/usr/lib/binfmt.d/qemu-aarch64.conf
    [[ $arch == arm64 && -f $format ]] || fail "$arch programs do not run; install qemu-user-static"
    mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
    cat "$format" >/proc/sys/fs/binfmt_misc/register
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
}

install_cabinet() {
    local deb
    deb=$(./package.sh "$arch")
    cp "$deb" "$root/cabinet.deb"
    chroot "$root" dpkg --force-unsafe-io --install /cabinet.deb
    rm "$root/cabinet.deb"

    cp -r --no-preserve=ownership common/root/. "$root"
    cp "$root/usr/share/systemd/tmp.mount" "$root/etc/systemd/system"
    systemctl --quiet --root="$root" enable tmp.mount cabinet-shell@tty{1,S0,S1}.service
    systemctl --quiet --root="$root" set-default multi-user.target
    xargs systemctl --quiet --root="$root" mask <common/masked-units
    # What a first boot would make, if it could write.
    mkdir -p "$root"/{boot/firmware,var/lib/solitaire-cabinet,var/lib/systemd/linger}
    : >"$root/etc/machine-id"
    : >"$root/etc/resolv.conf"
}

add_kernel() {
    local version
    version=$(ls "$root/lib/modules")
    chroot "$root" mktirfs -o /initrd.img --include-modules="$(paste -sd, "$board/boot-modules")" \
        "$version"
    mkdir "$boot"
    mv "$root/initrd.img" "$boot"
    mv "$root/boot/vmlinuz-$version" "$boot/vmlinuz"
    # With the line ends that every Notepad shows.
    sed 's/$/\r/' common/README.txt >"$boot/README.txt"
    sed 's/$/\r/' "$root/etc/solitaire-cabinet/cabinet.toml" >"$boot/cabinet.toml"
}

add_pc_loader() {
    local grub=(chroot "$root" grub-mkimage --prefix='(,msdos1)/' part_msdos fat normal linux all_video)
    sed "s/@COMMAND_LINE@/$command_line/" pc/grub.cfg >"$boot/grub.cfg"
    mkdir -p "$boot/EFI/BOOT"
    "${grub[@]}" --format=x86_64-efi >"$boot/EFI/BOOT/BOOTX64.EFI"
    # For a BIOS: 440 bytes before the partition table, and the rest in the gap after it.
    dd if="$root/usr/lib/grub/i386-pc/boot.img" of="$work/disk" bs=440 count=1 conv=notrunc status=none
    "${grub[@]}" --format=i386-pc biosdisk >"$work/core.img"
    dd if="$work/core.img" of="$work/disk" seek=1 conv=notrunc status=none
}

add_pi_loader() {
    cp pi/config.txt "$root"/usr/lib/raspi-firmware/{bootcode.bin,start{,4}.elf,fixup{,4}.dat} \
        "$root"/usr/lib/linux-image-*/broadcom/bcm{2711,2837}-rpi-*.dtb "$boot"
    cp "$root/usr/share/doc/raspi-firmware/copyright" "$boot/LICENCE.firmware.txt"
    echo "$command_line cma=64M" >"$boot/cmdline.txt"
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

write_disk() {
    # shellcheck disable=SC2016
    xargs -I{} bash -c 'cd "$0" && rm -rf {}' "$root" <common/unused-files
    local mebibytes=$(($(du -sm "$root" | cut -f1) * 11 / 10 + 32))
    local data_at=$((128 + mebibytes))
    truncate -s $((data_at + 128))M "$work/disk"
    sfdisk --quiet "$work/disk" <<END
start=4MiB, size=124MiB, type=c, bootable
start=128MiB, size=${mebibytes}MiB, type=83
start=${data_at}MiB, size=128MiB, type=83
END
    mkfs.vfat -F 32 -s 2 -n CABINET --offset 8192 "$work/disk" $((124 * 1024)) >/dev/null 2>&1
    mcopy -s -i "$work/disk@@4M" "$boot"/* ::
    mke2fs -qF -t ext4 -b 4096 -m 0 -O ^has_journal -U "$uuid" -L cabinet-root -d "$root" \
        -E offset=$((128 << 20)),nodiscard "$work/disk" "${mebibytes}M"
    mke2fs -qF -t ext4 -b 1024 -m 1 -L cabinet-data \
        -E offset=$((data_at << 20)),nodiscard,lazy_itable_init=0 "$work/disk" 128M
}

emulate_foreign_programs
copy_debian
install_cabinet
add_kernel
"add_${board}_loader"
list_packages >"${image%.img}.packages.tsv"
write_disk
rm -f "$image".xz{,.sha256}
mv "$work/disk" "$image"
if $compress; then
    xz --keep --threads=0 -3 "$image"
    (($(stat -c%s "$image.xz") <= 250000000)) || fail "$image.xz is over 250 MB"
    (cd build && sha256sum "${image#build/}.xz" >"${image#build/}.xz.sha256")
fi
du -h --apparent-size "$PWD/$image"*
