"""What `diff` prints: one module a format."""
