# Draws the splash, as large as the game will be. U-Boot's numbers are hexadecimal.
packed_at=0x200000
pixels_at=0x400000
tree_at=0x1000000

# It tells where the screen is only by writing that into a device tree, so it is given a copy.
fdt move $fdt_addr $tree_at 0x100000
fdt rm /chosen/framebuffer
fdt set / "#address-cells" <1>
fdt boardsetup
if fdt get value to /framebuffer reg 0; then
    for fact in width height stride; do fdt get value $fact /framebuffer $fact; done
    setexpr pixels $width * $height
    # This clears its own logo away.
    mw.l $to 0 $pixels
    for each in 1 2 3; do
        setexpr across $each * 0x280
        setexpr down $each * 0x15e
        if itest $width -ge $across && itest $height -ge $down; then scale=$each; fi
    done
    if load $bus $n:1 $packed_at splash-$scale.gz && unzip $packed_at $pixels_at; then
        setexpr across $scale * 0x280
        setexpr row $across * 4
        setexpr rows $filesize / $row
        setexpr top $height - $rows; setexpr top $top / 2; setexpr top $top * $stride
        setexpr left $width - $across; setexpr left $left / 2; setexpr left $left * 4
        setexpr to $to + $top; setexpr to $to + $left
        setenv from $pixels_at
        while itest $rows -gt 0; do
            cp.l $from $to $across
            setexpr from $from + $row; setexpr to $to + $stride; setexpr rows $rows - 1
        done
    fi
fi

