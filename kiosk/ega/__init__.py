"""The 640x350 screen in 16 colours: palette, sheet, text and panels."""
