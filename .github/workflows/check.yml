# The offline check. It has no credentials and cannot write, so it is safe for pull requests from forks.
name: Check

on:
  pull_request:

permissions:
  contents: read

jobs:
  plan:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        stack: [dev, staging, prod]
    env:
      STACK: ${{ matrix.stack }}
    steps:
      # The base is planned with its own code, so that a change of the program shows as well as one of the stack file.
      - uses: actions/checkout@v5
        with: { ref: "${{ github.event.pull_request.base.sha }}", path: base, persist-credentials: false }
      - uses: actions/checkout@v5
        with: { path: head, persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 20 }
      - name: Plan the base
        working-directory: base
        # The base may lack this stack, or have the error that the pull request fixes.
        continue-on-error: true
        run: npm ci && npm run --silent plan -- --stack "$STACK" --out "$RUNNER_TEMP/base" >/dev/null
      - run: npm ci
        working-directory: head
      - name: Plan the pull request
        working-directory: head
        run: |
          against=()
          if [ -f "$RUNNER_TEMP/base/plan.json" ]; then
            against=(--against "$RUNNER_TEMP/base/plan.json")
          else
            echo "::warning::The base has no plan of $STACK, so changes were not classified."
          fi
          npm run --silent plan -- --stack "$STACK" "${against[@]}" --format markdown >"$RUNNER_TEMP/report.md"
      - name: Show the report
        if: ${{ !cancelled() }}
        run: if [ -f "$RUNNER_TEMP/report.md" ]; then tee -a "$GITHUB_STEP_SUMMARY" <"$RUNNER_TEMP/report.md"; fi

  test:
    runs-on: ubuntu-latest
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
