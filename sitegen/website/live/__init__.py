"""`sitegen serve`: a site that follows its catalogue, and reloads the browser."""
