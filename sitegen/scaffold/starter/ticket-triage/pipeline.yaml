pipeline: ticket-triage
title: Send a support ticket to the right queue

# What a run starts with. Each input becomes one fact.
inputs:
  - { id: message, writes: ticket.received, field: text }

# A knot collects facts until it is ready.
knots:
  - id: problem.understood
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: message, match: ticket.received, field: text }
      integrate: through_world
      budget: 2
    condition:
      questions:
        - What was the customer trying to do?
        - What happened instead?
      threshold_grade: 0.7

# A descriptor wakes when a knot is ready, and publishes a new fact.
descriptors:
  - id: route
    on: problem.understood
    action: operator
    service:
      instruction: Choose the queue that can solve the problem, and say why.
      schema: schemas/routing.schema.json
      emit: { writes: ticket.routed }
