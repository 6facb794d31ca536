"""Sound: the speaker, and the choice among a board's sound cards."""
