"""What the tests and the other tools share: a simulated cabinet, a random player and a broker."""
