"""A person's visit, and what follows them through it: Setup, grades, lessons and advice taken."""
