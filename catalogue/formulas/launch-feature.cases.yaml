cases:
  - name: three customers are told before the summary
    vars: { feature: Saved searches }
    outputs:
      find-customers:
        customers: [{ name: customer-a }, { name: customer-b }, { name: customer-c }]
    expect:
      order: [write, publish-check-links, publish, find-customers.3.record, sum-up]

  - name: nobody asked for it
    vars: { feature: Saved searches }
    outputs:
      find-customers: { customers: [] }
    expect: finishes
