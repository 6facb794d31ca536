"""What the solver can tell a player: hints, the lamp, the way back, and winnable deals."""
