// Slurm's job-submit script. slurmctld exits when it starts or reloads with one that it cannot load.
import * as core from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import { JOB_SUBMIT_FILE } from "../../catalog/software";
import { SOPERATOR } from "../../catalog/soperator";
import { runOnce } from "../../common/jobs";
import { createCustomResource, scheduling } from "../../common/kubernetes";
import { dependingOn, type Options } from "../../common/options";
import { confined, TMP_MOUNT, TMP_VOLUME } from "../../common/pod-security";
import { jailMount, volumesOf } from "../admin-job";
import type { SlurmClusterArgs } from "../args";
import { scriptPath } from "../cluster-files";
import { imageReference, slurmImages } from "../images";
import { scriptMount } from "../jail-mounts";
import { unixText } from "./records";

const CANDIDATE_DIRECTORY = "/mnt/job-submit";
/** What Soperator's controller links from the jail into its own file system. */
const LINKED_FROM_JAIL = ["etc/passwd", "etc/group", "etc/slurm"];
/** A script that Slurm has refused would only be refused again. */
const RETRIES = 0;

/**
 * Has Soperator keep the script beside slurm.conf, also in a jail that is filled again. The SlurmCluster must depend on
 * the result, so that slurm.conf never names the plugin before the script is there.
 */
export function provideJobSubmitScript(name: string, args: SlurmClusterArgs, options: Options): pulumi.Resource[] {
  if (args.jobSubmit === undefined) return [];
  const data = { [JOB_SUBMIT_FILE]: unixText(args.jobSubmit) };
  const checked = dependingOn(options, checkScript(name, data, args, options));
  const metadata = { name: `${args.name}-job-submit`, namespace: args.namespace };
  const script = new core.ConfigMap(`${name}-job-submit`, { metadata, data }, checked);
  const manifest = {
    apiVersion: "slurm.nebius.ai/v1alpha1",
    kind: "JailedConfig",
    metadata: { ...metadata, labels: SOPERATOR.writtenWithSlurmConf },
    spec: {
      configMap: { name: metadata.name },
      items: [{ key: JOB_SUBMIT_FILE, path: `/etc/slurm/${JOB_SUBMIT_FILE}` }],
    },
  };
  return [createCustomResource(`${name}-job-submit`, manifest, dependingOn(options, script))];
}

/** Has the controller's own image load the script, from a ConfigMap that Soperator does not read. */
function checkScript(
  name: string,
  data: Record<string, string>,
  args: SlurmClusterArgs,
  options: Options,
): pulumi.Resource {
  const metadata = { name: `${args.name}-job-submit-candidate`, namespace: args.namespace };
  const candidate = new core.ConfigMap(`${name}-job-submit-candidate`, { metadata, data }, options);
  const jail = jailMount(args);
  const mounts = [
    { ...jail, mount: { ...jail.mount, readOnly: true } },
    scriptMount(args),
    {
      mount: { name: "candidate", mountPath: CANDIDATE_DIRECTORY, readOnly: true },
      source: { configMap: { name: metadata.name } },
    },
  ];
  const links = LINKED_FROM_JAIL.map((subPath) => ({
    name: jail.mount.name,
    subPath,
    mountPath: `/${subPath}`,
    readOnly: true,
  }));
  const container = {
    name: "check-job-submit",
    image: imageReference(slurmImages(args, "controller").slurmctld),
    command: [scriptPath("check-job-submit.sh"), `${CANDIDATE_DIRECTORY}/${JOB_SUBMIT_FILE}`],
    volumeMounts: [TMP_MOUNT, ...mounts.map(({ mount }) => mount), ...links],
    resources: { requests: { cpu: "10m", memory: "64Mi" }, limits: { memory: "512Mi" } },
    // slurmctld sets its own groups.
    securityContext: confined("SETGID"),
  };
  const pod = {
    ...scheduling(args.placement),
    automountServiceAccountToken: false,
    volumes: [TMP_VOLUME, ...volumesOf(mounts)],
    containers: [container],
  };
  const task = { name: container.name, namespace: args.namespace, pod, input: data };
  return runOnce(`${name}-${task.name}`, task, dependingOn(options, candidate), RETRIES);
}
