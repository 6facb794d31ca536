"""Drawing in 16 colours: palette, sheet, text and panels."""
