#!/usr/bin/env bash
# Builds every image, bundle and package into images/build/release: release.sh [ADDRESS]
# ADDRESS is where that folder will be served from, which Raspberry Pi Imager's list has to say.
set -euo pipefail
cd "$(dirname "$0")"
address=${1:-file://$PWD/build/release}

./build.sh pc
./build.sh pc --kms
./build.sh pi

cd build
rm -rf release
mkdir release
ln solitaire-cabinet-{pc,pc-kms,pi}.{img.xz,raucb,packages.tsv} release
cp solitaire-cabinet_{amd64,arm64}.deb ../icon.png release

sum() { sha256sum "$1" | cut -d' ' -f1; }
image=solitaire-cabinet-pi.img
cat >release/os_list.json <<END
{"imager": {"devices": [
  {"name": "Raspberry Pi 5", "tags": ["pi5-64bit"], "matching_type": "exclusive",
   "description": "Update its boot loader first"},
  {"name": "Raspberry Pi 4", "tags": ["pi4-64bit"], "matching_type": "exclusive", "default": true,
   "description": "Model B"},
  {"name": "Raspberry Pi 3 or Zero 2 W", "tags": ["pi3-64bit"], "matching_type": "exclusive",
   "description": "Models B and B+"}
]},
"os_list": [{
  "name": "Solitaire Cabinet",
  "description": "Starts straight into forty patience games",
  "icon": "${address%/}/icon.png",
  "url": "${address%/}/$image.xz",
  "release_date": "$(date -u +%F)",
  "image_download_size": $(stat -c%s $image.xz),
  "image_download_sha256": "$(sum $image.xz)",
  "extract_size": $(stat -c%s $image),
  "extract_sha256": "$(sum $image)",
  "init_format": "none",
  "devices": ["pi3-64bit", "pi4-64bit", "pi5-64bit"]
}]}
END
cd release
sums=$(sha256sum -- *)
echo "$sums" >SHA256SUMS
du -h "$PWD"/*
