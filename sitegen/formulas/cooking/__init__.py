"""The one cooker: it applies a recipe's rules to its steps, whichever dialect they came from."""
