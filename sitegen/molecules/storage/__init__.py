"""Molecules on disk. `docs/molecules.md` defines the format, which later releases must open."""
