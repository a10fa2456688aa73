#!/usr/bin/env bash
# As in Soperator's image, bash stays the first process of the container, and passes no signal on.
set -euo pipefail
# shellcheck source=test/integration/rig/pods/soperator/image/common.sh
source /opt/bin/slurm/common.sh

join_cluster
until sacctmgr list clusters &>/dev/null; do sleep 0.5; done
slurmctld -D 2>&1 | cat
