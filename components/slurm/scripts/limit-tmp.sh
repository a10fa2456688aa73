#!/usr/bin/env bash
# Mounts a file system of so many GiB on /tmp. Kubernetes can limit a volume only by evicting its pod, and a full node
# disk evicts pods too, whereas this one merely refuses further writes.
set -euo pipefail

# From here the file stays within reach under the new mount. Once it is unlinked, its space goes with the container.
cd /tmp
trap 'rm --force disk.img' EXIT
truncate --size="${1}G" disk.img
mkfs.ext4 -q -m 0 -O ^has_journal disk.img
mount --options loop,discard,noatime disk.img /tmp
