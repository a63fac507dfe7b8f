formula: ship-a-change
description: Take a change from its design to its release.

vars:
  change: { description: What is to be shipped., required: true }

steps:
  - id: design
    title: Design {{change}}
  - id: implement
    title: Implement {{change}}
    needs: [design]
  - id: review
    title: Review the implementation
    needs: [implement]
  - id: release
    title: Release {{change}}
    needs: [review]
