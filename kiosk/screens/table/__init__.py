"""One table screen for all games, and a small layout for each."""
