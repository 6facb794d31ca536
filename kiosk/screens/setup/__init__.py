"""Setup, where a player chooses their settings."""
