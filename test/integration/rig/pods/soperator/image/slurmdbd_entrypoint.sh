#!/usr/bin/env bash
# Starts slurmdbd once its database answers, since it does not survive a failed first connection.
set -euo pipefail
# shellcheck source=test/integration/rig/pods/soperator/image/common.sh
source /opt/bin/slurm/common.sh

join_cluster
install -D --mode=600 /mnt/settings/slurmdbd.conf /run/slurm/slurmdbd.conf
until mariadb --defaults-file=/mnt/settings/client.cnf --execute= 2>/dev/null; do sleep 0.5; done
SLURM_CONF=/run/slurm/slurm.conf exec slurmdbd -D
