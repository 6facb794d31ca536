"""What games leave behind: high scores, their records, and statistics."""
