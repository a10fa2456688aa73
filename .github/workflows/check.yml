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
      BASE: ${{ github.event.pull_request.base.sha }}
    steps:
      - uses: actions/checkout@v5
        with: { ref: "${{ env.BASE }}", path: base, fetch-depth: 0, persist-credentials: false }
      - uses: actions/checkout@v5
        with: { path: head, fetch-depth: 0, persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 20 }
      - run: npm ci
        working-directory: head
      - name: Plan the base
        working-directory: head
        env:
          # For a base that has the error that the pull request fixes, and so was never deployed.
          LAST_DEPLOYED: ${{ vars.LAST_DEPLOYED_COMMIT }}
        run: bash .github/scripts/plan-base.sh ../base
      - name: Plan the pull request
        working-directory: head
        run: |
          against="$RUNNER_TEMP/base/plan.json"
          # Given the revision, `plan` passes a stack that is new, and fails if it cannot plan one that is not.
          [ -f "$against" ] || against="$BASE"
          npm run --silent plan -- --stack "$STACK" --against "$against" --format markdown >"$RUNNER_TEMP/report.md"
      - name: Show the report
        if: ${{ !cancelled() }}
        run: if [ -f "$RUNNER_TEMP/report.md" ]; then tee -a "$GITHUB_STEP_SUMMARY" <"$RUNNER_TEMP/report.md"; fi
