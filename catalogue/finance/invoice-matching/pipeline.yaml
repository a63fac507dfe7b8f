pipeline: invoice-matching
title: Match an invoice with its order and delivery note

inputs:
  - { id: invoice, writes: invoice.scanned, field: text }
  - { id: order, writes: order.retrieved, field: lines }
  - { id: delivery, writes: delivery.confirmed, field: lines }

knots:
  - id: invoice.arrived
    strategy: deterministic
    wind:
      collect:
        - { as: text, match: invoice.scanned, field: text }
    condition: text != null

  - id: papers.together
    strategy: deterministic
    wind:
      collect:
        - { as: invoice, match: invoice.read, field: result }
        - { as: order, match: order.retrieved, field: lines }
        - { as: delivery, match: delivery.confirmed, field: lines }
    condition: invoice != null && order != null && delivery != null

  - id: step.failed
    strategy: deterministic
    wind:
      collect:
        - { as: reason, match: service.failed, field: reason }
    condition: reason != null

descriptors:
  - id: read.invoice
    on: invoice.arrived
    on_as: scan
    action: operator
    service:
      instruction: Copy out the supplier, the number and every line. Correct nothing.
      schema: schemas/invoice.schema.json
      emit: { writes: invoice.read }

  - id: compare
    on: papers.together
    on_as: papers
    action: operator
    service:
      instruction: Compare what was ordered, delivered and billed, line by line.
      schema: schemas/match.schema.json
      emit: { writes: invoice.matched }

  - { id: hand.over, on: step.failed, action: emit, writes: invoice.needs.clerk }
