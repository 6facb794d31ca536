"""The screens that wait for a player: the title and attract mode."""
