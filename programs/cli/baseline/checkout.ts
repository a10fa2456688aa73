import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, parse, relative, resolve, sep } from "node:path";
import { ancestorsOf, isWithin, portableRelative } from "../../../components/util/files/directories";
import { Refusal } from "./refusal";
import { Repository } from "./repository";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs some work on a copy of a commit, and removes the copy however the work or the process ends. */
export async function withCheckout<T>(
  repository: Repository,
  commit: string,
  work: (checkout: Checkout) => Promise<T>,
): Promise<T> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "azure-slurm-revision-")));
  const cleanUp = (): void => {
    process.off("exit", cleanUp);
    for (const signal of SIGNALS) process.off(signal, onSignal);
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  process.on("exit", cleanUp);
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    return await work(new Checkout(repository, commit, scratch));
  } finally {
    cleanUp();
  }
}

/**
 * A commit's files in a temporary directory. The copy repeats the work tree's whole path, so that the directories
 * above the repository can have their `node_modules` too.
 */
export class Checkout {
  /** The copies of the commit's files, with those of its submodules. */
  readonly files: string[] = [];
  private readonly mirror: string;
  private readonly index: string;
  private differing?: string[];

  constructor(
    readonly repository: Repository,
    commit: string,
    private readonly scratch: string,
  ) {
    this.mirror = join(scratch, "tree");
    this.index = join(scratch, "index");
    this.export(repository, commit, this.index);
    for (const file of this.files.filter(isLink)) this.redirectLink(file);
  }

  /** The place in the copy that corresponds to a path of the work tree. */
  copyOf(path: string): string {
    return join(this.mirror, relative(parse(path).root, path));
  }

  originalOf(copy: string): string {
    return join(parse(this.repository.root).root, relative(this.mirror, copy));
  }

  contains(path: string): boolean {
    return isWithin(this.mirror, path);
  }

  /** Whether a path is in the work tree itself, and not in an installed package. */
  isInWorkTree(path: string): boolean {
    const { root } = this.repository;
    return isWithin(root, path) && !this.contains(path) && !relative(root, path).split(sep).includes("node_modules");
  }

  /** A path of the copy or of the work tree, as git names it. */
  nameOf(path: string): string {
    const original = this.contains(path) ? this.originalOf(path) : path;
    return portableRelative(this.repository.root, original);
  }

  /** Rewrites the copy's paths, which a program may put in a resource or an error, to those of the work tree. */
  withOriginalPaths<T>(value: T): T {
    const rewrite = (_key: string, inner: unknown): unknown =>
      typeof inner === "string"
        ? inner.replaceAll(this.copyOf(this.repository.root), () => this.repository.root)
        : inner;
    return JSON.parse(JSON.stringify(value), rewrite) as T;
  }

  /** The files of the work tree that the commit lacks, apart from those that git ignores. */
  addedFiles(): string[] {
    return this.repository.addedSince(this.index).filter((file) => !isWithin(this.scratch, file));
  }

  /** The files in which the work tree differs from the commit. */
  differingFiles(): string[] {
    return (this.differing ??= [...this.repository.changedSince(this.index), ...this.addedFiles()]);
  }

  /** Gives the copy the installed packages: for a program that has moved from `from` to `to`, and for each package. */
  linkPackages(from: string, to: string): void {
    const originals = ancestorsOf(to);
    const copies = ancestorsOf(from).filter((copy) => this.contains(copy));
    const packages = this.files.filter((file) => file.endsWith(`${sep}package.json`)).map(dirname);
    copies.forEach((copy, level) => this.linkNodeModules(copy, originals[level]));
    for (const copy of [...copies, ...packages]) this.linkNodeModules(copy, this.originalOf(copy));
  }

  private export(repository: Repository, commit: string, index: string): void {
    const directory = this.copyOf(repository.root);
    mkdirSync(directory, { recursive: true });
    repository.export(commit, directory, index);
    for (const { path, submoduleCommit } of repository.entriesOf(commit)) {
      if (submoduleCommit === undefined) this.files.push(this.copyOf(path));
      else this.exportSubmodule(path, submoduleCommit);
    }
  }

  private exportSubmodule(path: string, commit: string): void {
    const isUninitialized = existsSync(path) && lstatSync(path).isDirectory() && readdirSync(path).length === 0;
    if (isUninitialized) return;
    const submodule = Repository.around(path);
    if (typeof submodule === "string" || submodule.root !== path || !submodule.commitOf(commit)) {
      throw new Refusal(`This revision has the submodule ${this.nameOf(path)} at a commit that this clone lacks.`);
    }
    this.export(submodule, commit, join(this.scratch, "submodule-index"));
  }

  /** A link must lead to the commit's version of a file in the repository, and still lead to one outside it. */
  private redirectLink(link: string): void {
    const target = resolve(dirname(this.originalOf(link)), readlinkSync(link));
    rmSync(link);
    symlinkSync(this.isInWorkTree(target) ? this.copyOf(target) : target, link);
  }

  private linkNodeModules(copy: string, original: string | undefined): void {
    if (original === undefined) return;
    const installed = join(original, "node_modules");
    const linked = join(copy, "node_modules");
    if (existsSync(installed) && !lstatSync(linked, { throwIfNoEntry: false })) this.linkEach(installed, linked);
  }

  /** Links one package at a time, because a workspace's package leads back into the work tree. */
  private linkEach(installed: string, linked: string): void {
    mkdirSync(linked, { recursive: true });
    // Tools write to .cache.
    for (const name of readdirSync(installed).filter((each) => each !== ".cache")) {
      const path = join(installed, name);
      if (!existsSync(path)) continue;
      const target = realpathSync(path);
      if (name.startsWith("@")) this.linkEach(path, join(linked, name));
      else symlinkSync(this.isInWorkTree(target) ? this.copyOf(target) : target, join(linked, name), "junction");
    }
  }
}

function isLink(path: string): boolean {
  return lstatSync(path).isSymbolicLink();
}
