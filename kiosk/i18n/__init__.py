"""The languages, and translation into them. It imports nothing else of the project."""
