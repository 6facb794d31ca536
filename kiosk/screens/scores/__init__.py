"""The pages and pictures of high scores and statistics."""
