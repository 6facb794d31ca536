"""Advice as a person would give it: which move to try, and why.

`hints` and `reasons` use the solver's winning line. The other modules look at no hidden card.
"""
