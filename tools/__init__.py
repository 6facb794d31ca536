"""Programs for developers. None is part of the installed game."""
