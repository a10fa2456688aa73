#!/usr/bin/env bash
# After a user's last job on a node, frees the shared memory that they left. It counts against the worker's memory,
# though Slurm offers all of that to the next jobs.
set -euo pipefail

readonly uid=$SLURM_JOB_UID folders=(/dev/shm /mnt/jail/mnt/memory)
# To squeue, a job that is paused, resized or being signalled is not RUNNING.
readonly with_processes=RUNNING,SUSPENDED,CONFIGURING,STOPPED,RESIZING,SIGNALING
((uid > 0)) || exit 0

as_user() { setpriv --reuid="$uid" --regid="$SLURM_JOB_GID" --clear-groups "$@"; }

has_leftovers() {
  [[ -n $(find "${folders[@]}" -mindepth 1 -uid "$uid" -print -quit) ]] ||
    awk -v uid="$uid" '$8 == uid { found = 1 } END { exit !found }' /proc/sysvipc/shm
}

# Checked first, so that most jobs end without a question to the controller.
has_leftovers || exit 0
other_jobs=$(squeue --all --noheader --nodelist="$SLURMD_NODENAME" --user="$uid" --states=$with_processes)
[[ -z $other_jobs ]] || exit 0
as_user ipcrm --all=shm 2>/dev/null || true
as_user find "${folders[@]}" -mindepth 1 -uid "$uid" -delete 2>/dev/null
