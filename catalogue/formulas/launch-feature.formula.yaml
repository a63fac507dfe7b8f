formula: launch-feature
description: |
  Announce a finished feature: write the material, then tell each customer who asked for it.
version: 1

vars:
  feature:
    description: The feature's public name
    required: true

steps:
  - id: write
    title: Write the material for {{feature}}
    children:
      - id: guide
        title: The guide
        description: Show one real task from start to finish.
      - id: post
        title: The announcement
        description: Say who {{feature}} is for, and what it saves them.

  - id: publish
    title: Publish
    description: Put the guide and the announcement on the site, and turn {{feature}} on.
    labels: [public]

  - id: find-customers
    title: Find who asked for it
    description: Search the support tickets, and list each customer's `name`.
    output: { customers: list }
    on-complete:
      for-each: output.customers
      bond: tell-customer
      with-vars: { customer: "{item.name}", feature: "{{feature}}" }

  - id: sum-up
    title: Sum up the replies
    description: Group what customers said into praise, faults and requests.
    waits-for: all-children
    needs: [find-customers]

sequence: [write, publish, find-customers]

compose:
  - map: { select: children(write), with: draft-and-revise }

  - gate:
      before: publish
      condition: descendants(write).all(status == 'complete')

  - advice:
      target: filter(labels == "public")
      before:
        id: check-links
        title: Check every link
        description: Follow each link in what `{step.id}` is about to make public.
