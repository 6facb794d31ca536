"""The screens of a Rush: choosing one, its table, and its result."""
