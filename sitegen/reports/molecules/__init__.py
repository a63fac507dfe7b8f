"""What `sitegen mol` prints."""
