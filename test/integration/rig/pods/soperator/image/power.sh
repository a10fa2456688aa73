#!/usr/bin/env bash
# Slurm's ResumeProgram and SuspendProgram. The stand-in operator keeps a pod for each file in the folder.
set -euo pipefail
export PATH=/usr/bin

cd /var/spool/slurmctld/powered
for node in $(scontrol show hostnames "$1"); do
  if [[ $0 == *resume* ]]; then touch "$node"; else rm --force "$node"; fi
done
