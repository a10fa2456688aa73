// The shares that every platform has, and their defaults.
import { SOPERATOR } from "../catalog/soperator";
import { DEFAULT_KIND, definitionOf, kindOf, optionName, type ShareArgs, type Shares } from "../storage";
import { mapValues, sortedEntries } from "../util/collections";

/** The share that holds the root file system of the login nodes and jobs. */
export const JAIL = "jail";
/** The share that holds the scheduler's state, which jobs cannot see. */
export const SCHED = "sched";
/** The share of the users' home directories. It is separate so that repopulating the jail never touches them. */
export const HOME = "home";

/** These apply to the default kind. A standard share of another kind takes that kind's default size. */
const STANDARD_SIZES_GIB = {
  // Sized for the IOPS that a root file system needs, more than for its contents.
  [JAIL]: 512,
  [SCHED]: 100,
  shared: 256,
  [HOME]: 256,
};

const JAIL_OPTIONS = [`actimeo=${SOPERATOR.maxJailCacheSeconds}`];

/** Adds the standard shares to the user's, whose entries of the same names override the defaults. */
export function withStandardShares(shares: Shares = {}): Record<string, ShareArgs> {
  const standard = mapValues(STANDARD_SIZES_GIB, (sizeGiB, name): ShareArgs => {
    const given = shares[name] ?? {};
    const share = kindOf(given) === DEFAULT_KIND ? { sizeGiB, ...given } : given;
    return name === JAIL ? withJailDefaults(share) : share;
  });
  return { ...shares, ...standard };
}

function withJailDefaults(jail: ShareArgs): ShareArgs {
  const { mountOptions = [] } = jail;
  const givenNames = mountOptions.map(optionName);
  return {
    inFstab: false,
    ...definitionOf(jail).cluster.jailDefaults,
    ...jail,
    // The user's options come first, so that the indexes in error paths are those of the stack file.
    mountOptions: [...mountOptions, ...JAIL_OPTIONS.filter((option) => !givenNames.includes(optionName(option)))],
  };
}

/** The shares that are mounted inside the jail, for the login nodes and jobs. */
export function sharesInJail(shares: Shares): [string, ShareArgs][] {
  return sortedEntries(shares).filter(([name]) => name !== JAIL && name !== SCHED);
}
