#!/usr/bin/env bash
# Mounted over the controller image's entrypoint, which passes no signal on: slurmctld would be killed without saving
# the jobs that it accepted last. It also notes each fatal error, for the Jobs that wait for the controller.
set -euo pipefail

readonly pid_file=/var/run/slurmctld.pid fatal_errors=/mnt/jail/var/lib/azure-slurm/fatal-errors

note_fatal_errors() {
  local line
  while read -r line; do
    mkdir --parents "${fatal_errors%/*}"
    printf '%s\n%s\n' "$(tail --lines=9 "$fatal_errors" 2>/dev/null)" "$EPOCHSECONDS $line" >"$fatal_errors"
  done < <(grep --line-buffered --text --only-matching 'fatal: .*')
}

# shellcheck disable=SC2317 # Called by the trap.
stop() {
  [[ -s $pid_file ]] || exit 0
  kill "$(<"$pid_file")"
  wait
  exit 0
}

# Uncovers the image's own entrypoint.
umount --lazy "$0"
trap stop TERM
{ "$0" 2>&1 | tee /dev/fd/3 | note_fatal_errors; } 3>&1 &
wait
exit 1
