# shellcheck shell=bash disable=SC2154
# The Pi's part of build.sh: its firmware, device trees and overlays, and what chooses a slot.

# Each overlay is applied to every board's tree. It must fit the chips that it names, and no other:
# the firmware then skips it whole, so a card that is moved to such a board still has HDMI.
add_overlays() {
    local source overlay tree chips
    mkdir "$boot/overlays"
    for source in pi/overlays/*.dts; do
        overlay=$boot/overlays/$(basename "$source" .dts).dtbo
        dtc -q -@ -o "$overlay" "$source"
        chips=$(fdtget "$overlay" / compatible | tr ' ' '|')
        for tree in "$boot"/*.dtb; do
            if fdtget "$tree" / compatible | grep -qE "$chips"; then
                fdtoverlay -i "$tree" -o "$work/tree" "$overlay" || fail "$source does not fit $tree"
            elif fdtoverlay -i "$tree" -o "$work/tree" "$overlay" 2>/dev/null; then
                fail "$source would change $tree, whose chip it is not for"
            fi
        done
    done
    # The firmware looks for this file to tell that the folder has overlays.
    echo "config.txt says how to choose one." >"$boot/overlays/README"
}

# U-Boot reads a file of settings only from an SD card, so they take the place of its built-in ones.
add_u_boot() {
    python3 - "$root/usr/lib/u-boot/rpi_arm64/u-boot.bin" pi/u-boot.env >"$boot/u-boot.bin" <<'END'
import re, sys
program, ours = (open(path, "rb").read() for path in sys.argv[1:])
(theirs,) = re.findall(rb"bootcmd=bootflow.*?\0\0", program, re.S)
ours = b"\0".join(line for line in ours.splitlines() if not line.startswith(b"#")) + b"\0\0"
assert len(ours) <= len(theirs), "u-boot.env is too long"
sys.stdout.buffer.write(program.replace(theirs, ours.ljust(len(theirs), b"\0")))
END
    cat pi/{splash,boot}.cmd >"$work/script"
    mkimage -A arm64 -T script -C none -d "$work/script" "$boot/boot.scr" >/dev/null
    cp pi/splash-*.gz "$boot"
}

# Debian's U-Boot cannot reach a Pi 5's USB or NVMe, so there the firmware starts Linux, and
# pi5-init chooses the slot. Each slot has such an initramfs for its own kernel.
add_pi5_loader() {
    local folder=$root/pi5 module count=100
    mkdir -p "$folder"/{bin,dev,modules,proc,slot,sys}
    cp "$root/usr/bin/busybox" "$folder/bin"
    cp pi/pi5-init "$folder/init"
    sha256sum <"$root/boot/vmlinuz" | tee "$folder/kernel.sha256" >"$root/boot/kernel.sha256"
    # Numbered, so that each is loaded after those that it needs.
    for module in $(grep -hv '^#' common/boot-modules pi/pi5-modules |
        xargs chroot "$root" modprobe --all --ignore-install --show-depends --set-version="$kernel" |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }'); do
        cp "$root/$module" "$folder/modules/$((count++))-${module##*/}"
    done
    chroot "$root" sh -c 'cd /pi5 && find . | cpio --quiet -o -H newc' | gzip >"$root/boot/pi5-initrd.img"
    rm -r "$folder"
    cp "$root/boot/pi5-initrd.img" "$boot"
    gzip <"$root/boot/vmlinuz" >"$boot/pi5-kernel.img"
    echo "maxcpus=1 $command_line" >"$boot/pi5-cmdline.txt"
}

# Since Linux 6.19 dm-verity's status is "V -", and Debian 13's RAUC refuses every bundle unless it is
# "V". So the module loses that dash, and its signature. This can go with a RAUC of 2026 or later.
quieten_verity() {
    python3 - "$root/usr/lib/modules/$kernel/kernel/drivers/md/dm-verity.ko" <<'END'
import pathlib, re, sys
module, count = re.subn(rb"(%lld\0+) -\0", rb"\1\0\0\0", (path := pathlib.Path(sys.argv[1])).read_bytes())
assert count == 1, "dm-verity has changed"
path.write_bytes(module.removesuffix(b"~Module signature appended~\n"))
END
}

add_loader() {
    quieten_verity
    sed 's/$/\r/' pi/config.txt >"$boot/config.txt"
    cp "$root"/usr/lib/raspi-firmware/{bootcode.bin,start{,4}.elf,fixup{,4}.dat} \
        "$root/usr/lib/modules/$kernel"/dtb/broadcom/bcm{2711,2712,2837}-*.dtb "$boot"
    cp "$root/usr/share/doc/raspi-firmware/copyright" "$boot/LICENCE.firmware.txt"
    cp "$root/usr/share/doc/u-boot-rpi/copyright" "$boot/LICENCE.u-boot.txt"
    # Composite video always seems connected, so a late television would get its size.
    echo "init=/usr/local/sbin/cabinet-splash $command_line video=Composite-1:d" >"$boot/cmdline.txt"
    add_overlays
    add_u_boot
    add_pi5_loader
}
