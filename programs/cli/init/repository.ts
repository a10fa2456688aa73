import { PLATFORM_PROJECT } from "../../platform/config-schema";
import { PROGRAM_FORWARDER } from "../../platform/forwarder";
import {
  INSTALLED,
  PACKAGE_NAME,
  packagedManifest,
  policyFileName,
  stackFileName,
  STACKS,
  workflowFileName,
  WORKFLOWS,
} from "./layout";
import { policyConfig } from "./policy-configs";
import { readme } from "./readme";
import type { Source } from "./source";
import type { Stacks } from "./stacks";
import { workflow } from "./workflows";

/** The files of a team's repository, by their paths in it. */
export function repositoryFiles(name: string, stacks: Stacks, source: Source): Map<string, string | Buffer> {
  const files = new Map<string, string | Buffer>([
    ["README.md", readme(name)],
    [".gitignore", "node_modules\n"],
    ["package.json", manifest(name, source)],
    ["Pulumi.yaml", project(name)],
    [
      "index.js",
      `// The stack files decide what this builds. See ${INSTALLED}/docs/administrators/reuse.md.\n${PROGRAM_FORWARDER}\n`,
    ],
  ]);
  for (const stack of STACKS) {
    files
      .set(stackFileName(stack), stacks.files[stack])
      .set(policyFileName(stack), policyConfig(stack, stacks.location));
  }
  for (const each of WORKFLOWS) files.set(workflowFileName(each), workflow(each));
  if (source.vendored) files.set(source.vendored.file, source.vendored.content);
  return files;
}

function manifest(name: string, { spec }: Source): string {
  const { engines, peerDependencies } = packagedManifest();
  const content = {
    name: `${name}-clusters`,
    private: true,
    engines,
    scripts: { plan: `${PACKAGE_NAME} plan` },
    dependencies: { ...peerDependencies, [PACKAGE_NAME]: spec },
  };
  return `${JSON.stringify(content, null, 2)}\n`;
}

function project(name: string): string {
  return `# The name is the prefix of each key in a stack file, in the manual and in the editor's schema, so keep it.
name: ${PLATFORM_PROJECT}
description: The Slurm clusters of ${name}
runtime:
  name: nodejs
  options:
    typescript: false
main: index.js
options:
  # An update of the cluster or of a pool sends the pools and node counts that are in the state, so those must be current.
  refresh: always
`;
}
