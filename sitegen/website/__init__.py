"""The static site: what its pages show, where they go, and the live preview."""
