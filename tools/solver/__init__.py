"""Programs that measure the solver, and that grade deals with it."""
