"""The screens about players: signing a score, signing in, and a player's own page."""
