// Plans a stack of a revision with that revision's program.
import { basename, dirname, join } from "node:path";
import { InvalidInputError } from "../../../components/validation/errors";
import { isWithin } from "../../offline/directories";
import { findEntry } from "../../offline/entry";
import {
  PACKAGE_ROOT,
  packagedProject,
  stackNamedBy,
  withEntry,
  type Project,
  type ProjectFile,
} from "../../offline/project";
import { planStack, type PlannedStack } from "../plan-stack";
import { withoutStackFile } from "../target";
import { build, findBuild } from "./build";
import type { Checkout } from "./checkout";
import { assertSameDependencies, directDependencies, packagesOf } from "./dependencies";
import { Refusal } from "./refusal";

/** A stack of the revision, and what has become of it in the work tree. */
export interface Revision {
  readonly checkout: Checkout;
  readonly stack: string;
  /** Absent if the installed package is the program. */
  readonly project?: ProjectFile;
  readonly file?: string;
  readonly now: { readonly project: Project; readonly directory: string; readonly file: string };
}

const THIS_PACKAGE = "azure-slurm";
const MISSING_MODULE = /Cannot find (module|package)/;
/** Documents, policy configs and workflows, which no build reads. */
const BESIDE_THE_PROGRAM = [/\.md$/, /(^|\/)policy\.[^/]+\.json$/, /^\.github\/workflows\//];

/**
 * A program may need what git does not have, above all the output of its build. If its sources are today's, today's
 * program will do. Otherwise the copy is built.
 */
export async function planRevision(revision: Revision): Promise<PlannedStack> {
  const { checkout, project, now } = revision;
  const from = dirname(project?.file ?? revision.file ?? checkout.copyOf(now.file));
  const assertSame = (packages: string[]): void =>
    assertSameDependencies({ from, to: now.directory, packages }, checkout);
  assertSame([THIS_PACKAGE]);

  if (!project) {
    const planned = await planWith(packagedProject(), revision);
    assertSame(packagesOf(planned.loadedFiles));
    return planned;
  }
  checkout.linkPackages(from, now.directory);
  const planCopy = async (): Promise<PlannedStack> => {
    const planned = await planWith(runnable(project, checkout), revision);
    assertNothingFromWorkTree(planned.loadedFiles, checkout);
    assertSame(packagesOf(planned.loadedFiles));
    return planned;
  };

  try {
    return await planCopy();
  } catch (error) {
    if (!(error instanceof InvalidInputError || error instanceof Refusal)) throw error;
    if (hasTodaysProgram(revision)) return planWith(now.project, revision);
    const isUnbuilt = !findEntry(project.main) || MISSING_MODULE.test(error.message);
    const directory = isUnbuilt ? findBuild(from, checkout) : undefined;
    if (directory === undefined) throw error;
    assertSame(directDependencies(directory));
    await build(directory);
    return planCopy();
  }
}

function planWith(project: Project, { stack, file }: Revision): Promise<PlannedStack> {
  return planStack(file === undefined ? withoutStackFile(project, stack) : { project, stack, file }, {
    // The baseline is what Pulumi would deploy, mistakes and all.
    ignoresFileErrors: true,
    listsLoadedFiles: true,
    // tsx caches by path, and the copy's path is never used again.
    environment: { TSX_DISABLE_CACHE: "1" },
  });
}

function runnable(project: ProjectFile, checkout: Checkout): Project {
  if (findEntry(project.main)) return withEntry(project);
  throw new Refusal(
    `The program that ${checkout.nameOf(project.file)} names is not in git, and the sources have changed since this revision.`,
  );
}

function hasTodaysProgram({ checkout, file, now }: Revision): boolean {
  const stackFiles = [now.file, file === undefined ? undefined : checkout.originalOf(file)];
  const isBesideTheProgram = (path: string): boolean =>
    stackFiles.includes(path) ||
    stackNamedBy(basename(path)) !== undefined ||
    BESIDE_THE_PROGRAM.some((pattern) => pattern.test(checkout.nameOf(path)));
  return checkout.differingFiles().every(isBesideTheProgram);
}

/** An absolute path, or an installed package that imports one of a workspace's, leads out of the copy. */
function assertNothingFromWorkTree(loadedFiles: readonly string[], checkout: Checkout): void {
  const isRunner = (file: string): boolean => isWithin(join(PACKAGE_ROOT, "dist"), file);
  const stray = loadedFiles.find((file) => checkout.isInWorkTree(file) && !isRunner(file));
  if (stray === undefined) return;
  throw new Refusal(
    `This revision's program loads ${checkout.nameOf(stray)} from the work tree, not from the revision.`,
  );
}
