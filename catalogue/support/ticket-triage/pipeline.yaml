pipeline: ticket-triage
title: Route a support ticket to the right queue

inputs:
  - { id: message, writes: ticket.message.received, field: text }
  - { id: plan, writes: customer.plan.known, field: plan }

knots:
  # A gate: the customer gets a receipt before any model is called.
  - id: ticket.complete
    strategy: deterministic
    wind:
      collect:
        - { as: message, match: ticket.message.received, field: text }
        - { as: plan, match: customer.plan.known, field: plan }
    condition: message != null && plan != null

  - id: problem.understood
    strategy: semantic_evaluator
    wind:
      collect:
        - { as: messages, match: ticket.message.received, reduce: append, field: text }
      integrate: through_world
      budget: 3
    condition:
      questions:
        - What was the customer trying to do?
        - What happened instead, and since when?
      threshold_grade: 0.7

  - id: routing.declined
    strategy: deterministic
    wind:
      collect:
        - as: reason
          match: bind.rejected
          field: reason
          where: [{ field: bindId, equals: route }]
    condition: reason != null

descriptors:
  - { id: send.receipt, on: ticket.complete, action: emit, writes: ticket.acknowledged }

  - id: route
    on: problem.understood
    on_as: problem
    action: operator
    demands:
      - { as: ticket, knot: ticket.complete }
    gates:
      - { scope: problem, min_grade: 0.8 }
    service:
      instruction: >
        Choose the queue and the priority. An outage on a paid plan is always urgent.
      schema: schemas/routing.schema.json
      emit: { writes: ticket.routed }

  - { id: ask.a.person, on: routing.declined, action: emit, writes: ticket.needs.person }
