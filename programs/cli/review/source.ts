import { counted, listed } from "../../../components/util/prose";
import type { BaselineSource, Source } from "../report";

const MAX_FILES = 5;
const SHORT_COMMIT = 12;

/** Sentences that name the files that a command read. */
export function describeSource(source: Source | undefined): string[] {
  if (!source) return [];
  const { stackFile, usersFiles = [], policyConfig, policyPacks = [], against, manifests, skipped = [] } = source;
  return [
    manifests ? describeManifests(manifests) : stackFile ? `Stack file: ${stackFile}.` : "No input file was read.",
    usersFiles.length > 0 && `Users file: ${listed(usersFiles)}.`,
    source.pricesFiles !== undefined && `Prices file: ${listed(source.pricesFiles)}.`,
    skipped.length > 0 && `Skipped, with no Kubernetes object: ${listed(skipped, MAX_FILES)}.`,
    against && describeBaseline(against),
    policyConfig === null ? "No policy config was read." : `Policy config: ${policyConfig}.`,
    policyPacks.length > 0 && `Policy packs: ${listed(policyPacks)}.`,
  ].filter((sentence) => typeof sentence === "string");
}

function describeManifests(files: readonly string[]): string {
  if (files.length === 0) return "No manifest was read.";
  const names = files.map((file) => (file === "-" ? "standard input" : file));
  const label = files.length > MAX_FILES ? counted(files.length, "manifest") : "Manifests";
  return `${label}: ${listed(names, MAX_FILES)}.`;
}

function describeBaseline({ savedPlan, revision = "", commit, stackFile, isNewStack }: BaselineSource): string {
  if (savedPlan !== undefined) return `Compared with the saved plan ${savedPlan}.`;
  const at = commit && !commit.startsWith(revision) ? `${revision} (${commit.slice(0, SHORT_COMMIT)})` : revision;
  if (isNewStack) return `Compared with ${at}, which does not have this stack.`;
  return `Compared with ${stackFile === undefined ? at : `${stackFile} at ${at}`}.`;
}
