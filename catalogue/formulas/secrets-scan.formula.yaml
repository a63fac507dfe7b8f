aspect: secrets-scan
description: Scan for credentials after a step, and let nothing follow until the scan is clean.
version: 1

pointcuts:
  - glob("*.build")

advice:
  after:
    - id: scan
      title: Scan for secrets
      description: Search all that `{step.id}` wrote for keys, tokens and passwords.
      output: { findings: list }
    - gate:
        condition: scan.output.findings.count == 0
        message: Revoke each secret that was found, and remove it from the history
