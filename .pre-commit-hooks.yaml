- id: sitegen
  name: sitegen check
  description: Check the whole catalogue. Name its folder in `args` unless it is `catalogue`.
  entry: sitegen check
  language: python
  # A commit that only deletes a schema has no file to pass, and must be checked all the same.
  pass_filenames: false
  always_run: true
