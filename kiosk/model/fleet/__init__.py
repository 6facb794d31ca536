"""The model's side of a fleet. The game imports it only if the operator's file has [fleet]."""
