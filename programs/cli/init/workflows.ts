// A team's workflows are this package's own, with the team's stacks and with paths into the installed package.
import { parseDocument, type Document } from "yaml";
import { INSTALLED, readPackaged, STACKS, workflowFileName, type WorkflowName } from "./layout";

const REPLACEMENTS: readonly (readonly [RegExp, string])[] = [
  [/(?<= )(?=\.github\/scripts\/|policies\/all|docs\/)/g, `${INSTALLED}/`],
  [/programs\/environments\//g, ""],
  [/npm run --silent plan --/g, "npx --no -- azure-slurm plan"],
  [/(?<=stack: )\[.*\]/g, `[${STACKS.join(", ")}]`],
  // npm locks the newest versions that run on the Node at hand, and those may not run on an older one.
  [/(?<=node-version: )\d+/g, String(parseInt(process.versions.node))],
];

const EDITS: Partial<Record<WorkflowName, (workflow: Document) => void>> = {
  deploy: (workflow) => {
    workflow.deleteIn(["jobs", "staging"]);
    workflow.setIn(["jobs", "prod", "needs"], "dev");
  },
};

export function workflow(name: WorkflowName): string {
  const text = REPLACEMENTS.reduce(
    (result, [pattern, replacement]) => result.replace(pattern, replacement),
    readPackaged(workflowFileName(name)),
  );
  const edit = EDITS[name];
  if (!edit) return text;
  const document = parseDocument(text);
  edit(document);
  return document.toString({ lineWidth: 0 });
}
