"""The cabinet's links to other programs: the control socket. They import no screen."""
