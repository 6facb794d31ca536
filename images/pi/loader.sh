# shellcheck shell=bash disable=SC2154
# The Pi's part of build.sh: its firmware, device trees and overlays, and U-Boot to choose a slot.

# Each overlay is applied to the tree of every board with a chip that it names.
add_overlays() {
    local source overlay tree chips
    mkdir "$boot/overlays"
    for source in pi/overlays/*.dts; do
        overlay=$boot/overlays/$(basename "$source" .dts).dtbo
        dtc -q -@ -o "$overlay" "$source"
        chips=$(fdtget "$overlay" / compatible | tr ' ' '|')
        for tree in "$boot"/*.dtb; do
            if fdtget "$tree" / compatible | grep -qE "($chips)\$"; then
                fdtoverlay -i "$tree" -o "$work/tree" "$overlay" || fail "$source does not fit $tree"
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
    mkimage -A arm64 -T script -C none -d pi/boot.cmd "$boot/boot.scr" >/dev/null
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
}
