"""Find expressions."""
