#!/usr/bin/env bash
# Builds the Debian package, and prints its path: package.sh amd64|arm64
set -euo pipefail
umask 022
arch=${1:-}
case $arch in
amd64) machine=x86_64 ;;
arm64) machine=aarch64 ;;
*) echo "usage: $0 amd64|arm64" >&2 && exit 2 ;;
esac

cd "$(dirname "$0")/.."
out=$PWD/images/build
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/tree
lib=$tree/usr/lib/solitaire-cabinet
doc=$tree/usr/share/doc/solitaire-cabinet

install_python() {
    python3 -m pip install --quiet --root-user-action=ignore --no-compile --no-deps "$@" >&2
}

install_python --target "$lib" .
# What Debian lacks, or has too old, for the Pythons of Debian 12 and 13. A compiled module has
# Python's version in its name, so one folder holds both.
for python in 3.11 3.13; do
    install_python --target "$work/$python" --python-version "$python" --only-binary=:all: \
        --platform "manylinux_2_28_$machine" --platform "manylinux2014_$machine" \
        --constraint tools/pins.txt gpiod msgspec paho-mqtt platformdirs pygame-ce tomli
    cp -r "$work/$python/." "$lib"
done
rm -r "${lib:?}"/bin "$lib"/pygame/{docs,examples,tests} "$lib"/solitaire_cabinet-*/direct_url.json

install -m755 images/debian/cabinet "$lib"
mkdir "$tree/usr/bin"
ln -s ../lib/solitaire-cabinet/cabinet "$tree/usr/bin/cabinet"
while read -r from to; do
    install -Dm644 "$from" "$tree/$to"
done <<END
systemd/cabinet.service       lib/systemd/system/cabinet.service
systemd/cabinet-link.service  lib/systemd/system/cabinet-link.service
systemd/70-cabinet.rules      lib/udev/rules.d/70-cabinet.rules
systemd/cabinet.sysusers      usr/lib/sysusers.d/solitaire-cabinet.conf
systemd/cabinet.polkit.rules  usr/share/polkit-1/rules.d/50-solitaire-cabinet.rules
docs/cabinet.example.toml     etc/solitaire-cabinet/cabinet.toml
END
launcher=kiosk/commands/launcher_files/solitaire-cabinet
install -Dm644 -t "$tree/usr/share/applications" "$launcher.desktop"
install -Dm644 -t "$tree/usr/share/icons/hicolor/256x256/apps" "$launcher.png"
install -Dm644 -t "$doc" docs/{appliance,fleet}.md systemd/example.conf
cat LICENSE kiosk/ui/ega/FONT-LICENSE >"$doc/copyright"

release=$(sed -n 's/^Version: //p' "$lib"/solitaire_cabinet-*/METADATA)
version=$release+$(TZ=UTC git log -1 --format=%cd.%h --date=format-local:%Y%m%d%H%M%S)
size=$(du -sk "$tree" | cut -f1)
install -Dm755 -t "$tree/DEBIAN" images/debian/{postinst,prerm,postrm}
cp images/debian/conffiles "$tree/DEBIAN"
sed "s/@VERSION@/$version/; s/@ARCH@/$arch/; s/@SIZE@/$size/" images/debian/control \
    >"$tree/DEBIAN/control"

deb=$out/solitaire-cabinet_$arch.deb
dpkg-deb --root-owner-group -Zzstd -z6 --build "$tree" "$deb" >&2
echo "$deb"
