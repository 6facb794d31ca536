"""Update bundles, sticks to carry them, and a way from a guest to the host's loopback."""

import os
import re
import shutil
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from tests.vm.card import BUILD, built, call

KEYS = Path(os.environ.get("CABINET_KEYS", Path.home() / ".config/solitaire-cabinet/keys"))
HOST = "10.0.2.100"  # as a guest sees it
NEWER = "99"


def sign(folder, bundle, name="pc", keys=KEYS):
    """Of a folder with root.ext4 in it."""
    (folder / "manifest.raucm").write_text(
        f"[update]\ncompatible=solitaire-cabinet-{name}\nversion={NEWER}\n"
        "[bundle]\nformat=verity\n[image.root]\nfilename=root.ext4\n"
    )
    signer = f"--cert={keys}/certificate.pem", f"--key={keys}/key.pem"
    call(
        "rauc",
        "bundle",
        *signer,
        "--mksquashfs-args=-b 1M -comp zstd -Xcompression-level 1",
        folder,
        bundle,
    )
    return bundle


def newer(folder, name="pc", files=()):
    """The built bundle as a later version, with these texts in place of those files."""
    content = folder / "content"
    call("unsquashfs", "-q", "-n", "-d", content, built(name).with_suffix(".raucb"))
    for path, text in {"/etc/cabinet-version": NEWER, **dict(files)}.items():
        (folder / "file").write_text(text)
        (folder / "file").chmod(0o755)
        edit = f"rm {path}\nwrite {folder}/file {path}\n"
        call("debugfs", "-w", "-f", "-", content / "root.ext4", input=edit, text=True)
    sign(content, folder / "update.raucb", name)
    shutil.rmtree(content)
    return folder / "update.raucb"


class Stick:
    def __init__(self, path, *files, by_a_mac=False):
        """A Mac puts a hidden EFI partition of 200 MB before the volume."""
        self.path, self._fat = path, f"{path}@@{201 if by_a_mac else 1}M"
        call("truncate", "-s", "712M", path)
        table = "label: gpt\nstart=1MiB, size=200MiB, type=U\nstart=201MiB, size=510MiB"
        call("sfdisk", "-q", path, input=table if by_a_mac else "start=1MiB, type=c", text=True)
        for volume, mib in {f"{path}@@1M": 200, self._fat: 510}.items():
            call("mformat", "-F", "-T", mib << 11, "-i", volume)
        for file in files:
            call("mcopy", "-i", self._fat, file, "::")
        self.hardware = "-drive", f"if=none,id=stick,format=raw,file={path}"
        self.hardware += "-device", "usb-storage,drive=stick"

    def move_into_folder(self, name, folder):
        call("mmd", "-i", self._fat, f"::{folder}")
        call("mmove", "-i", self._fat, f"::{name}", f"::{folder}/")

    def names(self):
        return call("mdir", "-b", "-i", self._fat, "::", text=True).replace("::/", "").split()

    def read(self, name):
        return call("mcopy", "-i", self._fat, f"::{name}", "-")


def radios(folder):
    """A second disk with the kernel's simulated radios, which the image lacks."""
    (files := folder / "files").mkdir()
    for module in BUILD.glob("debian-pc-????????/usr/lib/modules/*/kernel/**/mac80211_hwsim.ko.xz"):
        (files / "radios.ko").write_bytes(call("xzcat", module))
    call("mke2fs", "-q", "-t", "ext4", "-d", files, folder / "disk", "4M")
    return "-drive", f"if=virtio,format=raw,file={folder}/disk"


def network(folder, *ports):
    """A card that reaches these ports of the host's loopback at HOST, and nothing else."""
    relay = folder / "relay"
    relay.write_text("exec 3<>/dev/tcp/127.0.0.1/$1\ncat <&3 &\ncat >&3\nkill $!\n")
    ways = "".join(f",guestfwd=tcp:{HOST}:{port}-cmd:bash {relay} {port}" for port in ports)
    return "-netdev", f"user,id=net,restrict=on{ways}", "-device", "e1000,netdev=net,romfile="


@contextmanager
def serving(bundle):
    """Gives its port, and a list of the requests so far. RAUC asks for ranges."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def do_GET(self):
            first, last = map(int, re.findall(r"\d+", self.headers["Range"]))
            with bundle.open("rb") as file:
                file.seek(first)
                part = file.read(last - first + 1)
            self.send_response(206)
            self.send_header("Content-Range", f"bytes {first}-{last}/{bundle.stat().st_size}")
            self.send_header("Content-Length", str(len(part)))
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(part)

        def log_message(self, *words):
            requests.append(words)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port, requests
        server.shutdown()
