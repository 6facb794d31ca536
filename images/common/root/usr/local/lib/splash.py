"""Draws the splash. It imports nothing that is not built in, as every start waits for it."""

import fcntl

PICTURE = "/usr/local/share/splash.bmp"  # of 8 bits a pixel, and a width that 4 divides


def pixel(blue, green, red, size):
    if size == 2:
        return (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).to_bytes(size, "little")
    return (red << 16 | green << 8 | blue).to_bytes(size, "little")


def number(data, at):
    return int.from_bytes(data[at : at + 4], "little")


def draw():
    with open(PICTURE, "rb") as file:
        bmp = file.read()
    start, width, height = (number(bmp, at) for at in (10, 18, 22))
    with open("/dev/fb0", "r+b", buffering=0) as screen:
        mode = bytearray(fcntl.ioctl(screen, 0x4600, bytes(160)))
        mode[84] = 128  # set it anew, or a screen with no console on it stays dark
        fcntl.ioctl(screen, 0x4601, mode)
        across, down, size = number(mode, 0), number(mode, 4), number(mode, 24) // 8
        stride = number(fcntl.ioctl(screen, 0x4602, bytes(128)), 48)
        scale = min(across // 640, down // 350)
        colours = [pixel(*bmp[at : at + 3], size) * scale for at in range(54, start, 4)]
        left = bytes((across - width * scale) // 2 * size)
        rows = (bmp[at : at + width] for at in range(start, len(bmp), width))
        lines = [
            (left + b"".join(map(colours.__getitem__, row))).ljust(stride, b"\0") for row in rows
        ]
        picture = b"".join(line * scale for line in reversed(lines))
        top = bytes((down - height * scale) // 2 * stride)
        screen.write(top + picture + top)
