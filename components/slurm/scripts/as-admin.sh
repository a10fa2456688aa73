#!/usr/bin/env bash
# Runs a command as Slurm's administrator, in the controller's image, which has no users or settings of its own.
set -euo pipefail

# /etc is a copy here, since the root file system is read-only.
ln --symbolic --force /mnt/jail/etc/{passwd,group} /etc/
export SLURM_CONF=/mnt/jail/etc/slurm/slurm.conf
exec "$@"
