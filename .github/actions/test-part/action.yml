name: Test a part
description: Installs what one part of the integration tests needs, and runs it. It needs Debian 12, Node and root.

inputs:
  part: { description: A folder of test/integration, required: true }
  newest-sdk: { description: Whether to replace the locked Pulumi SDK with the newest }

runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v2
      with: { init-shell: none }
    - run: npm ci --ignore-scripts
      shell: bash
    - run: npm install --no-save --ignore-scripts @pulumi/pulumi@latest
      if: inputs.newest-sdk == 'true'
      shell: bash
    - run: .ci/install-tools "$PART"
      env: { PART: "${{ inputs.part }}" }
      shell: bash
    - run: npm run test:integration -- "$PART"
      env: { PART: "${{ inputs.part }}" }
      shell: bash
