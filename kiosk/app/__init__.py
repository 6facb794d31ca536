"""Builds the parts, joins them and runs the loop. Only the commands import it."""
