"""Every setting, declared once as hw.declaration describes, and the operator's file."""
