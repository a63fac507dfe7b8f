"""What `init` writes: a starter catalogue, its settings, and a workflow that gates it."""
