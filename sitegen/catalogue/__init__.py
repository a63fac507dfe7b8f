"""A folder of pipelines and formulas, as entries with verdicts."""
