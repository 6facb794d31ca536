"""The application, in layers. docs/architecture.md shows them, and what each may import."""

__version__ = "0.3.0"
NAME = "Solitaire Cabinet"
COPYRIGHT = "© 2026 The Solitaire Cabinet authors"
