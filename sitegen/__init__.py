"""Compile, check and publish a catalogue of Nest pipelines and workflow formulas."""
