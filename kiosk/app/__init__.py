"""The application: the parts joined together, and the main loop. Only the commands import it."""
