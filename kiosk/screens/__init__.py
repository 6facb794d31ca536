"""Everything that can be on the screen, besides the table."""
