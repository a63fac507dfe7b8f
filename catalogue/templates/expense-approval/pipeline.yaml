pipeline: expense-approval
title: Pay an expense claim that has a receipt and an approval

inputs:
  - { id: amount, writes: claim.submitted, field: amount }
  - { id: receipt, writes: receipt.attached, field: file }
  - { id: approver, writes: claim.approved, field: name }

knots:
  - id: claim.documented
    strategy: deterministic
    wind:
      collect:
        - { as: amount, match: claim.submitted, field: amount }
        - { as: receipt, match: receipt.attached, field: file }
    condition: amount != null && receipt != null

  - id: claim.payable
    strategy: deterministic
    wind:
      collect:
        - { as: claim, match: claim.filed, field: understanding }
        - { as: approver, match: claim.approved, field: name }
    condition: claim != null && approver != null

descriptors:
  - { id: file, on: claim.documented, action: emit, writes: claim.filed }
  - { id: pay, on: claim.payable, action: emit, writes: payment.requested }
