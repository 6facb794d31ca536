"""The service menu and its pages."""
