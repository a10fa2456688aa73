import { INSTALLED } from "./layout";

/** The README of a team's repository. Whatever may change with the package is left to the installed manual. */
export function readme(name: string): string {
  return `# ${name}

The Slurm clusters \`${name}-dev\` and \`${name}-prod\` on Azure, built by azure-slurm. Each has a stack file,
\`Pulumi.<stack>.yaml\`, and a policy config, \`policy.<stack>.json\`. After \`npm install\`, the manual for the installed
version starts at \`${INSTALLED}/README.md\`.

If you are new to azure-slurm, follow \`${INSTALLED}/docs/getting-started.md\`. It leads from this
repository to a first job on the dev cluster.

## Check a change

\`plan\` applies the rules, and says what the change would do to the running cluster. It works offline.

\`\`\`sh
npm install
npx azure-slurm plan --stack prod --against main
\`\`\`

## Deploy

You need the Pulumi CLI, a signed-in \`az\` and \`kubelogin\`. Keep the state in a backend, or a Pulumi organization, that
no other azure-slurm repository uses, because they all have the same project and stack names.

\`\`\`sh
pulumi login BACKEND_URL
pulumi stack init dev
npx azure-slurm preflight --stack dev
pulumi up --stack dev --policy-pack ${INSTALLED}/policies/all --policy-pack-config policy.dev.json
npx azure-slurm status --stack dev
\`\`\`

If the stack file still has placeholders, \`pulumi up\` stops before it creates anything, and prints the commands that
replace them. Commit the stack file afterwards, because Pulumi adds its encryption settings to it.

## Workflows

Each pull request gets the plan of both stacks, with no set-up. Previews, and deployments from \`main\`, start once the
repository has the settings in \`${INSTALLED}/docs/administrators/pull-requests.md\`.

## Upgrade

Run \`npm install\` with the newer azure-slurm's git URL, or with its tarball once that is in \`vendor/\`. Never give the
name alone, because a package of that name in the public registry is somebody else's. Open a pull request with the files
that changed. Its check shows what the new version does to each cluster.
`;
}
