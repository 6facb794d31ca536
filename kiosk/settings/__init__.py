"""The settings, each declared once as hw.declaration describes, and the operator's file."""
