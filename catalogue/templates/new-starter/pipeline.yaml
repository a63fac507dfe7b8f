pipeline: new-starter
title: Order a new colleague's laptop and accounts

inputs:
  - { id: contract, writes: contract.signed, field: employee }
  - { id: start, writes: start.date.agreed, field: date }
  - { id: team, writes: team.assigned, field: team }

knots:
  - id: hire.confirmed
    strategy: deterministic
    wind:
      collect:
        - { as: employee, match: contract.signed, field: employee }
        - { as: start, match: start.date.agreed, field: date }
    condition: employee != null && start != null

  - id: access.known
    strategy: deterministic
    wind:
      collect:
        - { as: hire, match: hire.announced, field: understanding }
        - { as: team, match: team.assigned, field: team }
    condition: hire != null && team != null

descriptors:
  - { id: announce, on: hire.confirmed, action: emit, writes: hire.announced }
  - { id: order.laptop, on: hire.confirmed, action: emit, writes: laptop.ordered }
  - { id: open.accounts, on: access.known, action: emit, writes: accounts.requested }
