# shellcheck shell=bash disable=SC2154
# The PC's part of build.sh: GRUB, for a BIOS and for UEFI of 64 and 32 bits.

grub_image() {
    chroot "$root" grub-mkimage --prefix='(,msdos1)/' --format="$1" --output=/boot/grub-image \
        part_msdos fat ext2 normal linux loadenv probe regexp test reboot \
        gfxterm gfxterm_background png echo "${@:2}"
    cat "$root/boot/grub-image"
}

add_loader() {
    filled pc/grub.cfg >"$boot/grub.cfg"
    chroot "$root" grub-editenv /boot/grubenv create
    mv "$root/boot/grubenv" "$boot"
    sed -i 's/Welcome to GRUB/\x00elcome to GRUB/' "$root"/usr/lib/grub/*/kernel.img
    mkdir -p "$boot/EFI/BOOT"
    grub_image x86_64-efi efi_gop >"$boot/EFI/BOOT/BOOTX64.EFI"
    grub_image i386-efi efi_gop >"$boot/EFI/BOOT/BOOTIA32.EFI"
    # For a BIOS: 440 bytes before the partition table, and the rest in the gap after it.
    head -c440 "$root/usr/lib/grub/i386-pc/boot.img" | sed 's/GRUB \x00/\x00RUB \x00/' >"$disk"
    grub_image i386-pc biosdisk vbe |
        sed '0,/loading\x00\.\x00/s//\x00oading\x00\x00\x00/' | dd of="$disk" seek=1 status=none
    cp pc/splash.png "$root/usr/share/grub/ascii.pf2" "$boot"
}
