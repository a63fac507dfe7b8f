pipeline: change-review
title: Review a pull request, with a guard for leaked secrets

inputs:
  - { id: diff, writes: change.proposed, field: diff }
  - { id: description, writes: change.described, field: text }
  - { id: tests, writes: tests.finished, field: report }

knots:
  - id: tests.in
    strategy: deterministic
    wind:
      collect:
        - { as: report, match: tests.finished, field: report }
    condition: report != null

  - id: change.understood
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: diff, match: change.proposed, reduce: append, field: diff }
        - { as: intent, match: change.described, reduce: append, field: text }
      integrate: through_world
      budget: 4
    condition:
      questions:
        - Does the diff do what its description says, and nothing else?
        - Which callers would notice the change?
      threshold_grade: 0.8

  # A guard: being ready means that something is wrong.
  - id: secret.spotted
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: diff, match: change.proposed, reduce: append, field: diff }
      integrate: through_world
      budget: 1
    condition:
      questions: [Does an added line hold a password or a private key?]
      threshold_grade: 0.9

descriptors:
  - id: review
    on: change.understood
    on_as: change
    action: operator
    demands:
      - { as: tests, knot: tests.in }
    service:
      instruction: Report defects and missing tests. Leave style to the formatter.
      schema: schemas/review.schema.json
      emit: { writes: review.posted }

  - { id: block.merge, on: secret.spotted, action: emit, writes: merge.blocked }
