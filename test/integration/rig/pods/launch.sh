#!/usr/bin/env bash
# Runs a Kubernetes cluster with the named nodes in the current folder, until standard input closes.
# Its network has no link to the machine's. The namespaces contain accidents; they are no security boundary.
set -euo pipefail
readonly here=${0%/*}
# shellcheck source=test/integration/rig/pods/isolation.sh
source "$here/isolation.sh"

remove_cgroups() {
  local folder
  while read -r folder; do
    # The kernel takes a moment to let go of the last processes.
    for _ in {1..100}; do
      find "$folder" -depth -type d -exec rmdir {} + 2>/dev/null && break
      sleep 0.2
    done
  done <cgroups
}
trap remove_cgroups EXIT

# When the first process of a pid namespace ends, so do all others, and their mounts and networks go with them.
(
  enter_child_cgroup "pod-rig-$$" >cgroups
  exec unshare --net --mount --uts --ipc --cgroup --pid --kill-child --mount-proc \
    catatonit -- bash "$here/control-plane.sh" "$@"
)
