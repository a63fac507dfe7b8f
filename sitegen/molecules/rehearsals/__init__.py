"""Scripted runs of a formula, from the `*.cases.yaml` beside it."""
