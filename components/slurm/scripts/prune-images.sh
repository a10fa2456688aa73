#!/usr/bin/env bash
# Removes the container images of every user who has no job on this node.
set -euo pipefail
shopt -s nullglob

busy_users=$(squeue --all --noheader --nodelist="$SLURMD_NODENAME" --format=%U)
for folder in /mnt/jail/tmp/enroot-*; do
  uid=$(stat --format=%u "$folder")
  ! grep --quiet --line-regexp "$uid" <<<"$busy_users" || continue
  # As the owner, since it is theirs to lay links in. An unpacked image has read-only folders.
  # shellcheck disable=SC2016
  setpriv --reuid="$uid" --regid="$uid" --clear-groups \
    sh -c 'find "$0" -type d ! -perm -700 -exec chmod u+rwx {} \; ; rm -rf --one-file-system "$0"' "$folder" || true
done
