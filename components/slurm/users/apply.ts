import * as core from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import { SOPERATOR } from "../../catalog/soperator";
import { dependingOn, type Options } from "../../common/options";
import { createAdminJobs } from "../admin-job";
import type { SlurmClusterArgs } from "../args";
import { shareMounts } from "../jail-mounts";
import { holdsHomes, userAndAccountRecords } from "./records";

const RECORD_DIRECTORY = "/mnt/people";

/** The script runs the jail's useradd, creates home directories, and writes each user's keys as that user. */
const CAPABILITIES = ["CHOWN", "DAC_OVERRIDE", "FOWNER", "SETGID", "SETUID", "SYS_CHROOT"];

/** Runs even when no user is declared, so that removing the last user also takes effect. */
export function applyUsersAndAccounts(name: string, args: SlurmClusterArgs, options: Options): pulumi.Resource {
  const data = userAndAccountRecords(args);
  const metadata = { name: `${args.name}-people`, namespace: args.namespace };
  const records = new core.ConfigMap(`${name}-people`, { metadata, data }, options);
  const homes = shareMounts(args)
    .filter(({ mount }) => holdsHomes(mount.mountPath))
    .map(({ mount, source }) => ({
      mount: { ...mount, mountPath: SOPERATOR.jailDirectory + mount.mountPath },
      source,
    }));
  const mounts = [
    ...homes,
    {
      mount: { name: "people", mountPath: RECORD_DIRECTORY, readOnly: true },
      source: { configMap: { name: metadata.name } },
    },
  ];
  const command = ["apply-people.sh", RECORD_DIRECTORY, String(SOPERATOR.maxJailCacheSeconds)];
  const task = { name: "people", command, mounts, capabilities: CAPABILITIES, input: data };
  return createAdminJobs(name, task, args, dependingOn(options, records));
}
