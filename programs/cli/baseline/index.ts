import { statSync } from "node:fs";
import { resolve } from "node:path";
import { InvalidInputError } from "../../../components/validation/errors";
import { planStack } from "../plan-stack";
import type { BaselineSource } from "../report";
import type { Target } from "../target";
import { readAtRevision } from "./git-revision";
import { readSavedPlan, type SavedPlan } from "./saved-plan";

/** What a plan is compared with. */
export interface Baseline extends SavedPlan {
  readonly source: BaselineSource;
}

/** Reads what `--against` names: a saved plan, or else a git revision whose stack file is planned with this code. */
export async function readBaseline(against: string, directory: string, target: Target): Promise<Baseline> {
  const path = resolve(directory, against);
  if (path.endsWith(".json") || statSync(path, { throwIfNoEntry: false })?.isFile()) {
    return { ...readSavedPlan(path), source: { savedPlan: against, isNewStack: false } };
  }
  const content = readAtRevision(target.file, against);
  const source = { revision: against, isNewStack: content === undefined };
  if (!content) return { resources: [], config: {}, source };
  try {
    const { resources, profile, config } = await planStack({ ...target, content });
    return { resources, profile, config, source };
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    const errors = error.errors.map((found) => ({ ...found, message: `At ${against}: ${found.message}` }));
    throw new InvalidInputError("The stack file that --against names", errors);
  }
}
