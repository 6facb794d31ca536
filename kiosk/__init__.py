"""The application: screens, tables and the loop that joins the engine to the hardware."""

__version__ = "0.1.0"
NAME = "Solitaire Cabinet"
COPYRIGHT = "© 2026 The Solitaire Cabinet authors"
