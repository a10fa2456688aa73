import * as core from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import { SHARD_OF_ANNOTATION } from "../../catalog/resource-types/kubernetes/read-records";
import { SOPERATOR } from "../../catalog/soperator";
import { dependingOn, type Options } from "../../common/options";
import { createAdminJobs } from "../admin-job";
import type { SlurmClusterArgs } from "../args";
import { shareMounts, underJailDirectory } from "../jail-mounts";
import type { SssdReferences, VolumeSource } from "../resource-types";
import { holdsHomes, userAndAccountRecords } from "./records";
import { shardRecords } from "./shards";
import { sssdSidecar } from "./sssd-sidecar";

const RECORD_DIRECTORY = "/mnt/people";

/** The script edits the jail's list of users, creates home directories, and writes each user's keys as that user. */
const CAPABILITIES = ["CHOWN", "DAC_OVERRIDE", "FOWNER", "SETGID", "SETUID", "SYS_CHROOT"];

/** Runs even when no user is declared, so that removing the last user also takes effect. */
export function applyUsersAndAccounts(
  name: string,
  args: SlurmClusterArgs,
  sssd: SssdReferences | undefined,
  options: Options,
): pulumi.Resource {
  const data = userAndAccountRecords(args);
  const { configMaps, source } = storeRecords(`${name}-people`, data, args, options);
  const homes = shareMounts(args)
    .filter(({ mount }) => holdsHomes(mount.mountPath))
    .map(underJailDirectory);
  const mounts = [...homes, { mount: { name: "people", mountPath: RECORD_DIRECTORY, readOnly: true }, source }];
  const command = ["apply-people.sh", RECORD_DIRECTORY, String(SOPERATOR.maxJailCacheSeconds)];
  const sidecar = sssd && sssdSidecar(args, sssd);
  const task = { name: "people", command, mounts, sidecar, capabilities: CAPABILITIES, input: data };
  return createAdminJobs(name, task, args, dependingOn(options, ...configMaps));
}

/** Declares the ConfigMaps of the records, and a volume that has them all in one directory. */
function storeRecords(
  name: string,
  records: Record<string, string>,
  { name: cluster, namespace }: SlurmClusterArgs,
  options: Options,
): { configMaps: pulumi.Resource[]; source: VolumeSource } {
  const { main, shards } = shardRecords(records);
  const mainName = `${cluster}-people`;
  const parts = [
    { suffix: "", data: main, annotations: undefined },
    ...shards.map((data, index) => ({ suffix: `-${index}`, data, annotations: { [SHARD_OF_ANNOTATION]: mainName } })),
  ];
  const configMaps = parts.map(({ suffix, data, annotations }) => {
    const metadata = { name: mainName + suffix, namespace, annotations };
    return new core.ConfigMap(name + suffix, { metadata, data }, options);
  });
  const sources = parts.map(({ suffix }) => ({ configMap: { name: mainName + suffix } }));
  return { configMaps, source: shards.length > 0 ? { projected: { sources } } : { configMap: { name: mainName } } };
}
