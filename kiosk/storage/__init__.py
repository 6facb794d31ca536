"""What outlives a power cut: settings, statistics, scores and the unfinished game."""
