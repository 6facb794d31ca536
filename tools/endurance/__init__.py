"""Long runs that try to break the cabinet. The tests run some of them briefly."""
