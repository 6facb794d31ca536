"""EGA drawing, widgets and navigation, independent of the model and of any one screen."""
