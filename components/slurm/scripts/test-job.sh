#!/usr/bin/env bash
# The acceptance test's job: test-job.sh GPUS FOLDER...  It prints what a user could not do, and then fails.
# OUTSIDE_QUEUE is set when it runs without an allocation.
set -uo pipefail

readonly gpus=$1
status=0

check() {
  local said
  said=$("${@:2}" 2>&1) && return
  echo "On $HOSTNAME, a user cannot $1: $said"
  status=1
}

# shellcheck disable=SC2317 # Called by check.
write_in() { echo written >"$1/$HOSTNAME" && sync "$1/$HOSTNAME" && rm "$1/$HOSTNAME"; }

# shellcheck disable=SC2317
see_gpus() {
  local listed
  listed=$(nvidia-smi --query-gpu=uuid --format=csv,noheader 2>&1)
  [[ $(grep --count '^GPU-' <<<"$listed") == "$gpus" ]] || { echo "nvidia-smi says: $listed" && false; }
}

# Unlike the srun that started this job, the jail's srun loads the SPANK plugins and the default MPI plugin.
# shellcheck disable=SC2317
start_step() {
  local step=(env --ignore-environment "PATH=$PATH" timeout --verbose 45)
  step+=(srun "--jobid=$SLURM_JOB_ID" --overlap --ntasks=1 --gres=none --quiet true)
  # Twice, because the controller may only have been reloading.
  "${step[@]}" &>/dev/null || { sleep 10 && "${step[@]}"; }
}

check "run as themselves" test "$UID" != 0
for folder in "${@:2}"; do check "write to ${folder%/*}" write_in "$folder"; done
# AppArmor lets the namespace be made, and denies the mount.
check "enter a user namespace, which containers need" unshare --user --map-root-user --mount mount --types tmpfs none /tmp
((gpus == 0)) || check "see the $gpus GPUs" see_gpus
[[ -v OUTSIDE_QUEUE ]] || check "use srun in a job" start_step
exit $status
