"""Workflow formulas: two readers, one cooker."""
