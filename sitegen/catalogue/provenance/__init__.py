"""Whether a template is what was run: its sidecar, its proving run, and promotion."""
