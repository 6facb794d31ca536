"""EGA drawing, widgets and navigation. It knows nothing of the model, nor of any one screen."""
