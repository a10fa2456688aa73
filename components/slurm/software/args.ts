/**
 * The software to install in the jail, the root file system of login nodes and jobs. It is installed once for each
 * change of these settings, and restarts no pod.
 */
export interface SoftwareArgs {
  /**
   * The Ubuntu packages to install, such as `[lmod, gfortran]`, each with an optional `=version`. A package that is
   * taken off the list stays installed. Default: none.
   */
  packages?: string[];
  /**
   * A script that root runs in the jail after the packages are installed. Give its text, starting with a line such as
   * `#!/bin/bash`. The script runs again after each change of `software`, so it must be idempotent. Default: none.
   */
  setup?: string;
  /**
   * Additional apt repositories, as the text of a `.sources` file, whose lines are fields such as `Types: deb`. Users
   * can read it. Default: none.
   */
  aptSources?: string;
  /**
   * Raise this number to upgrade the jail's installed packages from Ubuntu's archive and from `aptSources`. The upgrade
   * fails while a job is running, so drain the node sets first. Default: the jail is not patched.
   */
  patchLevel?: number;
}
