name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: packages/client-python/requirements-dev.txt
      - uses: actions/cache@v4
        with:
          path: ~/.cache/skillplane/encoder
          key: encoder-${{ hashFiles('packages/encoder/src/model/identity.ts') }}
      # The deployment tests hand these servers files, so they cannot use containers.
      - run: sudo sh infra/install-without-starting.sh nats-server postgresql pgbouncer redis-server
      - run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: .ci/run

  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        profiles: ["", "eventstore observability"]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: node infra/make-env.js ${{ matrix.profiles }}
      - run: docker compose up --build --wait --wait-timeout 300
      - run: infra/compose/smoke-test.sh
      - if: failure()
        run: docker compose logs
