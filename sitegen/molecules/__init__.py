"""The run phase: step through a cooked formula, with the caller supplying each output."""
