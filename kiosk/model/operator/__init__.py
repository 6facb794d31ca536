"""What the operator has set: the settings in force, and the service PIN."""
