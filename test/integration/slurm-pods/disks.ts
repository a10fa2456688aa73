import { WORKERS_NODE } from "../rig/pods/soperator/pods";

export const SCRATCH_FOLDER = "/run/azure-slurm/scratch";
export const CALLS_FILE = "/run/disk-calls";

/** Puts doubles of the disk programs into the throwaway root of the workers' node. They log their calls. */
export function fakeDisks(cluster, disks, { labelled = "", mdadm = "" } = {}) {
  const log = `echo "\${0##*/} $*" >>${CALLS_FILE}`;
  const doubles = {
    lsblk: `printf '%s\\n' ${disks.map((disk) => `'${disk}'`).join(" ")}`,
    wipefs: "[[ $3 != *used ]] || echo gpt",
    blkid: labelled ? `echo ${labelled}` : "exit 2",
    mdadm: `${log}\n${mdadm}`,
    "mkfs.ext4": log,
    // The kubelet may find this one too.
    mount: `[[ \${*: -1} == ${SCRATCH_FOLDER} ]] || exec /bin/mount "$@"\n${log}\n/bin/mount -t tmpfs none ${SCRATCH_FOLDER}`,
  };
  const commands = Object.entries(doubles).map(
    ([name, body]) => `install /dev/stdin /usr/local/sbin/${name} <<'END'\n#!/bin/bash\n${body}\nEND`,
  );
  return cluster.onNode(WORKERS_NODE, [...commands, `: >${CALLS_FILE}`].join("\n"));
}
