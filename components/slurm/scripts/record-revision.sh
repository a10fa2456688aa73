#!/usr/bin/env bash
# Notes in the jail which revision of its spec this pod runs, so that the acceptance Job can wait out a rolling update.
set -euo pipefail

readonly folder=/mnt/jail/var/lib/azure-slurm/revisions
mkdir --parents $folder
echo "$POD_REVISION" >"$folder/$HOSTNAME"
