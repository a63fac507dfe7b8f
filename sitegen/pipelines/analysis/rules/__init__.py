"""One module for each code. A finding is provable, and is a cause and not a consequence."""
