# The peer range of @pulumi/pulumi is open, so a release of it can break `plan` while no pull request is open.
name: Newest SDK

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - run: npm ci
      - run: npm install --no-save @pulumi/pulumi@latest
      - run: npm test
