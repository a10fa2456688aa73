import { own } from "../util/collections";
import { parseImage } from "../util/versions";
import { SOPERATOR_BY_SLURM_VERSION } from "./versions";

/** A version of Slurm, and the Soperator release that built its images. */
export interface SlurmBuild {
  readonly slurm: string;
  readonly soperator: string;
}

/** A Slurm daemon supports the state files and the protocol of this many earlier major releases. */
export const MAX_RELEASES_APART = 3;

const MONTHS_BETWEEN_RELEASES = 6;

/** Parses a version in the catalog, such as `25.11.3`, or any Soperator image tag, such as `4.1.7-slurm25.11.3`. */
export function findSlurmBuild(text: string): SlurmBuild | undefined {
  const [, soperator = own(SOPERATOR_BY_SLURM_VERSION, text), slurm = text] =
    /^(\d[\w.-]{0,40})-slurm(\d\d\.\d\d\.\d{1,2})$/.exec(text) ?? [];
  return soperator === undefined ? undefined : { slurm, soperator };
}

/** Parses a version that has been validated, and throws on any other. */
export function slurmBuild(text: string): SlurmBuild {
  const build = findSlurmBuild(text);
  if (!build) throw new Error(`"${text}" is not a known version of Slurm.`);
  return build;
}

/** The Slurm version in the tag of one of Soperator's images, given the image's reference or only its tag. */
export function slurmVersionIn(image: unknown): string | undefined {
  const { name, tag = name } = parseImage(String(image));
  return /slurm(\d\d\.\d\d\.\d+)/.exec(tag)?.[1];
}

/** How many releases a version is ahead of another: 0 for patches of one release, and NaN if either is unknown. */
export function releasesAhead(version: string | undefined, other: string | undefined): number {
  return (partsOf(version).months - partsOf(other).months) / MONTHS_BETWEEN_RELEASES;
}

export function isDowngrade(from: string | undefined, to: string | undefined): boolean {
  const ahead = releasesAhead(to, from);
  return ahead < 0 || (ahead === 0 && partsOf(to).patch < partsOf(from).patch);
}

/** A release is named after its year and month. */
function partsOf(version: string | undefined): { months: number; patch: number } {
  const [year = NaN, month = NaN, patch = NaN] = version?.split(".").map(Number) ?? [];
  return { months: 12 * year + month, patch };
}
