"""Playing: the ways to play, dealing, games in progress, Rush, Today and advice."""
