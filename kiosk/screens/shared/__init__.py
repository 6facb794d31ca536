"""Buttons, dialogs, words and actions that several screens use."""
