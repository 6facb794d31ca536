"""The screens that set a device up: touch calibration and button mapping."""
