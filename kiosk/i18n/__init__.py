"""The languages, and translation into them. This package imports nothing else of the project."""
