#!/usr/bin/env bash
# Mounted over the controller image's entrypoint, which passes no signal on: slurmctld would be killed without saving
# the jobs that it accepted last. It also notes each fatal error, for the Jobs that wait for the controller.
set -euo pipefail

readonly pid_file=/var/run/slurmctld.pid fatal_errors=/mnt/jail/var/lib/azure-slurm/fatal-errors
readonly slurm_files=/mnt/jail/etc/slurm state=/var/spool/slurmctld

note_fatal_errors() {
  local line
  while read -r line; do
    mkdir --parents "${fatal_errors%/*}"
    printf '%s\n%s\n' "$(tail --lines=9 "$fatal_errors" 2>/dev/null)" "$EPOCHSECONDS $line" >"$fatal_errors"
  done < <(grep --line-buffered --text --only-matching 'fatal: .*')
}

# A partition's QOS that the database lacks is fatal, and a new or restored database lacks them all.
create_declared_qos() {
  local names
  names=$(sed --quiet 's/^# QOS that azure-slurm creates: //p' "$slurm_files/custom_slurm.conf" 2>/dev/null) || true
  [[ -n $names ]] || return 0
  # Slurm's commands need a root user. The image has none until its entrypoint links the jail's, and that link must be new.
  [[ -e /etc/passwd ]] || ln --symbolic /mnt/jail/etc/passwd /etc/passwd
  # sacctmgr also fails if there is nothing to add.
  SLURM_CONF=$slurm_files/slurm.conf timeout 60 sacctmgr --immediate add qos Name="$names" || true
  [[ ! -L /etc/passwd ]] || rm /etc/passwd
}

# Once the file clustername exists, Slurm 25.11 does not start without all of its state files. So a first start that
# ended before they were saved would block every later one. Slurm still reads those that are there.
recover_from_failed_first_start() {
  [[ -e $state/assoc_mgr_state || -e $state/assoc_usage ]] || rm --force $state/clustername
}

# shellcheck disable=SC2317 # Called by the trap.
stop() {
  [[ -s $pid_file ]] || exit 0
  kill "$(<"$pid_file")"
  wait
  exit 0
}

recover_from_failed_first_start
create_declared_qos
# Uncovers the image's own entrypoint.
umount --lazy "$0"
trap stop TERM
{ "$0" 2>&1 | tee /dev/fd/3 | note_fatal_errors; } 3>&1 &
wait
exit 1
