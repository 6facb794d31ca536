"""The whole cabinet without a screen. It imports neither pygame nor any translation.

`cabinet.Cabinet` builds the parts. A request is a method call, which may return an outcome; news
is an event, which `events.py` lists.
"""
