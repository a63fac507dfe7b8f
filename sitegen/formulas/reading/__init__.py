"""From a document in either dialect to a `Source`."""
