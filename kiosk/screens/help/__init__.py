"""The help pages, and the screens that show them."""
