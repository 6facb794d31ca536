"""What players and operators see.

A screen is handed the toolkit and the parts of the model that it uses. It imports its own dialogs,
and reaches any other screen by a `Route`.
"""
