# shellcheck shell=bash disable=SC2034
# What the image's scripts share.

boot=/boot/firmware
data=/var/lib/solitaire-cabinet
run=/run/cabinet-image
while read -r root_partition place _ && [[ $place != / ]]; do :; done </proc/mounts
# Partitions go by number on the root's own disk: a damaged one has no label, and this needs no udev.
stem=${root_partition%[23]}
card=${stem%p}

as_cabinet() { CABINET_IMAGE=1 setpriv --reuid=cabinet --regid=cabinet --clear-groups "$@"; }

# For the title, at the game's next start. As root, for whom a full partition still has some room.
tell() { dd of="$data/$1" oflag=append,nofollow conv=notrunc status=none <<<"$2" || true; }
notice() { tell notice.txt "$1"; }
news() { tell news.txt "$1"; }

# Which slot to start is kept in sectors before the first partition, so that no file system is
# written. Each is a block of GRUB's variables, which U-Boot can read too. The build writes
# these numbers into each boot loader, and cards that are out there depend on them.
GOOD=6144   # good=A or B
TRIAL=6145  # trial=A or B, which the loader starts once
UPDATE=6146 # the last one's version, its tries, and undecided=A or B until it has had its trial

write_state() {
    local text
    printf -v text '%s\n' "# GRUB Environment Block" "${@:2}" "$(printf '#%.0s' {1..512})"
    dd of="$card" bs=512 seek="$1" count=1 iflag=fullblock conv=notrunc,fsync status=none <<<"$text"
}

# Sets good, trial, version, tries and undecided, and `running`, the slot that this is.
read_state() {
    local key value
    good='' trial='' version='' tries=0 undecided=''
    while IFS='=' read -r key value; do
        [[ $key != @(good|trial|version|tries|undecided) ]] || printf -v "$key" %s "$value"
    done < <(dd if="$card" skip=$GOOD count=3 status=none)
    [[ $root_partition == *2 ]] && running=A || running=B
}
