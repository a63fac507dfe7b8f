pipeline: contract-renewal
title: Weigh a supplier contract before it renews

inputs:
  - { id: contract, writes: contract.uploaded, field: text }
  - { id: usage, writes: usage.reported, field: figures }

knots:
  - id: terms.read
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: contract, match: contract.uploaded, reduce: append, field: text }
      integrate: through_world
      lane: terms
      budget: 2
    condition:
      questions:
        - By when must notice be given?
        - How may the price change?
      threshold_grade: 0.85

  - id: value.judged
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: usage, match: usage.reported, reduce: append, field: figures }
        - as: terms
          match: inference.response
          reduce: append
          field: state
          where: [{ field: knotId, equals: terms.read }]
      integrate: through_world
      budget: 3
    condition:
      questions: [How much of what is paid for gets used?]
      threshold_grade: 0.7

descriptors:
  - { id: note.deadline, on: terms.read, action: emit, writes: notice.deadline.found }

  - id: advise
    action: operator
    demands:
      - { as: terms, knot: terms.read }
      - { as: value, knot: value.judged }
    gates:
      - { scope: value, min_grade: 0.75 }
    service:
      instruction: Recommend one course, and list what to ask the supplier for.
      schema: schemas/advice.schema.json
      emit: { writes: renewal.advised }
