# Checks each pull request, says what it changes, and publishes the default branch on GitHub Pages.
name: Catalogue

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  merge_group:
  push:
    branches: [<branch>]

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  # Where sitegen is installed from: git+https://HOST/OWNER/REPOSITORY@COMMIT
  SITEGEN_SOURCE: <source>
  CATALOGUE: <catalogue>

jobs:
  # Make this job a required check.
  check:
    name: Check the catalogue
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    env:
      # A pull request is checked out as a merge, whose first parent is the base.
      BASE: ${{ github.event.merge_group.base_sha || format('{0}^1', github.sha) }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - name: Install sitegen
        id: install
        run: pip install --quiet "${SITEGEN_SOURCE:?fill it in at the top of this workflow}"

      - name: Check by the base's settings
        if: github.event_name != 'push'
        run: sitegen check --settings-from "$BASE" --format github -- "$CATALOGUE"

      # To accept breaking changes, a reviewer adds the label 'allow-breaking' after the last push.
      # The merge queue sees no labels, but holds only pull requests that have passed this step.
      - name: Say what has changed
        if: ${{ !cancelled() && steps.install.outcome == 'success' && github.event_name != 'push' }}
        env:
          ACCEPTED: >-
            ${{ github.event_name == 'merge_group'
            || (github.event.action == 'labeled' && github.event.label.name == 'allow-breaking') }}
        run: |
          if [ "$ACCEPTED" = true ]; then fail_on=never; else fail_on=breaking; fi
          status=0
          sitegen diff --fail-on "$fail_on" --format github -- "$BASE" "$CATALOGUE" || status=$?
          if [ "$status" = 1 ]; then
            echo "A reviewer can accept these changes by adding the label 'allow-breaking'."
            echo "If it is there already, remove it and add it again."
          fi
          exit "$status"

      # By the change's own settings, which are the ones that count once it is merged.
      - name: Build the site
        run: sitegen build --output "$RUNNER_TEMP/site" -- "$CATALOGUE"
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: ${{ runner.temp }}/site

  deploy:
    name: Publish the site
    if: github.event_name == 'push'
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      pages: write # to deploy
      id-token: write # to prove to Pages where the deployment comes from
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
