# Runs one Pulumi command on one stack, with the policy packs. See docs/administrators/pull-requests.md for the settings that it reads.
name: Pulumi

on:
  workflow_call:
    inputs:
      command: { type: string, required: true }
      stack: { type: string, required: true }
      environment: { type: string, required: true }

permissions:
  contents: read
  id-token: write

jobs:
  pulumi:
    # A private cluster can be reached only from a runner in a peered network.
    runs-on: ${{ vars[format('RUNNER_{0}', inputs.stack)] || 'ubuntu-latest' }}
    environment: ${{ inputs.environment }}
    # One update of a stack at a time, and none is cancelled halfway. A preview waits only for its own pull request's.
    concurrency:
      group: pulumi-${{ inputs.command }}-${{ inputs.stack }}-${{ github.event.pull_request.number }}
      cancel-in-progress: false
    timeout-minutes: 300
    # A first deployment can outlast an access token, so every tool authenticates again with a new GitHub OIDC token.
    env:
      # The azure-native provider requests the token from GitHub itself, and so does the provider of a peered hub.
      ARM_USE_OIDC: "true"
      ARM_CLIENT_ID: ${{ vars.AZURE_CLIENT_ID }}
      ARM_TENANT_ID: ${{ vars.AZURE_TENANT_ID }}
      ARM_SUBSCRIPTION_ID: ${{ vars.AZURE_SUBSCRIPTION_ID }}
      # So does kubelogin, whatever the stack's kubernetes.loginMode.
      AAD_LOGIN_METHOD: workloadidentity
      AZURE_CLIENT_ID: ${{ vars.AZURE_CLIENT_ID }}
      AZURE_TENANT_ID: ${{ vars.AZURE_TENANT_ID }}
      POLICY_CONFIG: programs/environments/policy.${{ inputs.stack }}.json
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 20 }
      - run: npm ci
      - uses: azure/use-kubelogin@v1
        with: { kubelogin-version: v0.2.10 }
      # An azblob:// backend and an azurekeyvault:// secrets provider take that token only from a file.
      - name: Sign in
        run: bash .github/scripts/sign-in.sh
      # Without a command, the action only installs Pulumi.
      - uses: pulumi/actions@v7
      - name: Retry without a refresh
        if: ${{ inputs.command == 'up' }}
        run: node .github/scripts/retry-without-refresh.cjs "$STACK"
        env:
          STACK: ${{ inputs.stack }}
          PULUMI_BACKEND_URL: ${{ vars.PULUMI_BACKEND_URL }}
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
          PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
      - uses: pulumi/actions@v7
        with:
          command: ${{ inputs.command }}
          stack-name: ${{ inputs.stack }}
          cloud-url: ${{ vars.PULUMI_BACKEND_URL }}
          comment-on-summary: true
          policyPacks: policies/all
          policyPackConfigs: ${{ env.POLICY_CONFIG }}
        env:
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
          PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
      - name: Sign out
        if: ${{ always() }}
        run: |
          [ -n "$RENEWAL_PID" ] || exit 0
          kill "$RENEWAL_PID" || echo "::warning::The renewal of the OIDC token had stopped."
          rm -f "$AZURE_FEDERATED_TOKEN_FILE"
          cat "$RUNNER_TEMP/renewal.log"
