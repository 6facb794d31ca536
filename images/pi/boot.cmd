# Starts the good slot, or once the slot on trial. /usr/local/lib/cabinet.sh has the sectors.
kernel_at=0x200000
good_at=0x5500000
trial_at=0x5501000
initrd_at=0x5600000

$bus read $good_at @GOOD_HEX@ 1 && env import -t $good_at 0x200 good
$bus read $trial_at @TRIAL_HEX@ 1 && env import -t $trial_at 0x200 trial
if test -n "$trial"; then
    # The good sector names no trial, so a copy of it ends this one.
    $bus write $good_at @TRIAL_HEX@ 1 && setenv good $trial
fi

# The firmware has put cmdline.txt there.
fdt addr $fdt_addr
fdt get value command_line /chosen bootargs

# The watchdog bites after 16 seconds. Its driver, in the initramfs, takes it over before then, and
# feeds it for as long as watchdog.open_timeout gives systemd. Where the chip's registers are is the
# second number of `ranges`, or on a Pi 4 the third.
setenv start_watchdog true
if fdt get value found /soc/watchdog@7e100000 compatible; then
    fdt get value chip /soc ranges 1
    if itest $chip -eq 0; then fdt get value chip /soc ranges 2; fi
    setexpr control $chip + 0x10001c
    setexpr count $chip + 0x100024
    setexpr.l armed *$control "&" 0xffcf
    setexpr armed $armed "|" 0x5a000020
    setenv start_watchdog "mw.l $count 0x5a0fffff; mw.l $control $armed"
fi

# RAUC asks cabinet-slots only if there is no root=, and cannot look up a UUID here, so it is told.
for slot in $good A B; do
    if test $slot = A; then part=$n:2; else part=$n:3; fi
    if fsuuid $bus $part uuid && load $bus $part $kernel_at /boot/vmlinuz &&
        load $bus $part $initrd_at /boot/initrd.img; then
        setenv bootargs "$command_line root=UUID=$uuid rauc.slot=$slot"
        run start_watchdog
        booti $kernel_at $initrd_at:$filesize $fdt_addr
    fi
done
