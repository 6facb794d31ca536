"""Scriptable stand-ins for a cabinet's parts. docs/rig.md describes them."""
