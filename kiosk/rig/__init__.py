"""A client of the control socket, for test rigs. docs/rig.md describes it."""
