"""Links to other programs: the control socket and the fleet. They import no specific screen."""
