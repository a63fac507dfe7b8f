formula: draft-and-revise
type: expansion
description: Replace one step by a draft, a critique of it, and a revision.
version: 1

template:
  - id: "{target}.draft"
    title: "{target.title}: draft"
    description: "{target.description} Aim for complete, and leave polish for later."

  - id: "{target}.critique"
    title: "{target.title}: critique"
    description: List what is wrong, missing or unclear in the draft, worst first. Change nothing.
    needs: ["{target}.draft"]

  - id: "{target}.revise"
    title: "{target.title}: revise"
    description: Settle each point of the critique, or say why it stands.
    needs: ["{target}.critique"]
