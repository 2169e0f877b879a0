# Copy this to .github/workflows/skills.yml in the repository that holds your skills.
# Replace OWNER/skillplane@REF with your copy of Skillplane, at the release that your server runs.
name: Skills

on:
  pull_request:
    paths: ["skills/**"]
  push:
    branches: [main]
    paths: ["skills/**"]

permissions:
  contents: read

jobs:
  preview:
    # A fork's pull request gets no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: OWNER/skillplane@REF
        with:
          url: ${{ vars.SKILLPLANE_URL }}
          # From: skillplane token create --scope viewer --source team-skills
          token: ${{ secrets.SKILLPLANE_DRY_RUN_TOKEN }}
          source: team-skills
          path: skills

  sync:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    # One sync of a source at a time.
    concurrency: sync-team-skills
    # Limit this environment to main, and keep the operator token there, out of pull requests' reach.
    environment: skills
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: OWNER/skillplane@REF
        with:
          url: ${{ vars.SKILLPLANE_URL }}
          token: ${{ secrets.SKILLPLANE_TOKEN }}
          source: team-skills
          path: skills
          dry-run: false
