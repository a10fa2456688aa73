# This package's own tests. `init` does not copy them into a team's repository.
name: Test

on:
  pull_request:
  push:
    branches: [main]
  # The peer range of @pulumi/pulumi is open, so a release of it can break us while no pull request is open.
  # A scheduled run therefore gives the integration tests the newest SDK too.
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
    inputs:
      newest-sdk: { type: boolean, description: Run the integration tests with the newest Pulumi SDK }

permissions:
  contents: read

concurrency:
  group: test-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  unit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: "${{ matrix.node }}" }
      - run: npm ci
      # The locked SDK is the last that runs on Node 20.
      - run: npm install --no-save @pulumi/pulumi@latest
        if: matrix.node == 24
      - run: npm run check
      - run: npm test

  # The parts whose names end in -pods need cgroup v1, and GitHub's hosted runners have only cgroup v2. They run on the
  # self-hosted runner that RUNNER_PODS names, and not for a pull request from a fork.
  parts:
    runs-on: ubuntu-latest
    outputs:
      hosted: ${{ steps.list.outputs.hosted }}
      pods: ${{ steps.list.outputs.pods }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - id: list
        name: List the parts
        run: |
          parts=$(.ci/parts)
          select_parts() { jq --raw-input --null-input --compact-output "[inputs | select($1)]" <<<"$parts"; }
          echo "hosted=$(select_parts 'endswith("-pods") | not')" >>"$GITHUB_OUTPUT"
          echo "pods=$(select_parts 'endswith("-pods")')" >>"$GITHUB_OUTPUT"
      - name: Say what will not run
        if: vars.RUNNER_PODS == '' || (github.event_name == 'pull_request' && github.event.pull_request.head.repo.full_name != github.repository)
        run: echo "::warning::The pod tests do not run here. See docs/contributors/testing.md#on-github."

  integration:
    needs: parts
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # The tests expect Debian 12's versions of Slurm and MariaDB, and need root to create namespaces.
    container:
      image: node:${{ (github.event_name == 'schedule' || inputs.newest-sdk) && 24 || 20 }}-bookworm
      options: --privileged --init
    strategy:
      fail-fast: false
      matrix:
        part: ${{ fromJSON(needs.parts.outputs.hosted) }}
    steps:
      # One test builds the released commit from the history.
      - uses: actions/checkout@v5
        with: { fetch-depth: 0, persist-credentials: false }
      # In the container, the clone belongs to another user.
      - run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: ./.github/actions/test-part
        with:
          part: ${{ matrix.part }}
          newest-sdk: ${{ github.event_name == 'schedule' || inputs.newest-sdk }}

  pods:
    needs: parts
    if: vars.RUNNER_PODS != '' && (github.event_name != 'pull_request' || github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ${{ vars.RUNNER_PODS }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        part: ${{ fromJSON(needs.parts.outputs.pods) }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: "${{ (github.event_name == 'schedule' || inputs.newest-sdk) && 24 || 20 }}" }
      - uses: ./.github/actions/test-part
        with:
          part: ${{ matrix.part }}
          newest-sdk: ${{ github.event_name == 'schedule' || inputs.newest-sdk }}
