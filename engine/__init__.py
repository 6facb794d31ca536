"""The rules, records and solvers of the games.

The engine uses no pixels, devices, files or clock.
"""
