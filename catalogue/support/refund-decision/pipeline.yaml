pipeline: refund-decision
title: Decide a refund request against the returns policy

inputs:
  - { id: request, writes: refund.requested, field: text }
  - { id: order, writes: order.found, field: order }
  - { id: policy, writes: policy.loaded, field: text }

knots:
  - id: case.complete
    strategy: deterministic
    wind:
      collect:
        - { as: order, match: order.found, field: order }
        - { as: policy, match: policy.loaded, field: text }
    condition: order != null && policy != null

  - id: claim.understood
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: request, match: refund.requested, reduce: append, field: text }
        - { as: order, match: order.found, reduce: append, field: order }
      integrate: through_world
      budget: 3
    condition:
      questions:
        - Which items is the claim about?
        - Were they faulty, late or unwanted?
      threshold_grade: 0.75

  # A journal: it keeps the model's reasoning for whoever audits the decision.
  - id: audit.trail
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: notes, match: inference.reasoning, reduce: append, field: reasoning }
      reset: never
    condition:
      questions: [What was weighed so far?]
      threshold_grade: 0

descriptors:
  - id: decide
    on: claim.understood
    on_as: claim
    action: operator
    demands:
      - { as: case, knot: case.complete }
      - { as: trail, knot: audit.trail }
    gates:
      - { scope: claim, min_grade: 0.75 }
    service:
      instruction: >
        Apply the policy to the claim. Quote the clause that decides it, and refer the case
        when no clause does.
      schema: schemas/decision.schema.json
      emit: { writes: refund.decided }
