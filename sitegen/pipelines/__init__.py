"""Nest pipelines: the compiler of Volume 09, and the analysis of what compiles."""
