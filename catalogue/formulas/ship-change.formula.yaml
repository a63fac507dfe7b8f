formula: ship-change
description: |
  Take one change from an idea to the main branch.

  This is the base of the family. `ship-sensitive-change` adds scrutiny to it, and `ship-hotfix`
  trades some for speed.
version: 1

vars:
  change:
    description: What is being changed, in a few words
    required: true
  branch:
    description: The branch that it merges into
    default: main

steps:
  - id: plan
    title: Plan {{change}}
    description: Write down the problem, the smallest change that solves it, and how to undo it.

  - id: build
    title: Build {{change}}
    description: Make the change, with a test that fails without it.
    needs: [plan]

  - id: review
    title: Review the change
    description: Read the diff against the plan. Report `approved`, and list what must change.
    needs: [build]
    output: { approved: boolean, objections: list }

  - id: merge
    title: Merge into {{branch}}
    description: Rebase on `{{branch}}`, wait for a green build, and merge.
    needs: [review]
