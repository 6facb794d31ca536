"""`cabinet fleet`: the report on a fleet, and the operator's orders to it."""
