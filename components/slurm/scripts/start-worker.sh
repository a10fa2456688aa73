#!/usr/bin/env bash
# Prepares a new worker container, and starts slurmd. When slurmd alone restarts, its jobs live on, and nothing is done.
set -euo pipefail
shopt -s nullglob

readonly jail=/mnt/jail prepared=/run/worker-is-prepared

# Prints why the node is drained, or nothing.
drain_reason() { sinfo --all --noheader --nodes="$HOSTNAME" --states=DRAIN --format=%E | sed -n '1 { /^none$/! p }'; }

has_jobs() {
  local states
  until states=$(squeue --all --noheader --nodelist="$HOSTNAME" --format=%T); do sleep 5; done
  [[ $states == *RUNNING* || $states == *SUSPENDED* ]]
}

# After a change to a node, the controller saves only its nodes. It saves its jobs within five seconds of any request to
# requeue one, even a request that fails. No job ever has this id, which is the highest.
save_jobs() { scontrol requeue 67108863 &>/dev/null || true; }

# Slurm believes for half an hour or more that the jobs of a worker which came back quickly still run. Marking the
# node down requeues or ends them, and it returns to service when slurmd registers.
end_lost_jobs() {
  local reason
  # The jobs are running again if the controller is killed before it has saved them.
  while has_jobs; do
    # A drain outlasts this, and its reason says who may end it.
    reason=$(drain_reason)
    scontrol update NodeName="$HOSTNAME" State=DOWN Reason="${reason:-The worker restarted}"
    save_jobs
    sleep 7
  done
  # The controller may have marked the node down by itself, while the worker was away.
  save_jobs
}

# An administrator gives this reason, with the VM's name, to replace it. Soperator names this worker's VM in INSTANCE_ID.
# The health check runs before slurmd takes a job.
end_replacement() {
  local reason
  reason=$(drain_reason)
  [[ $reason == "replacing the VM "* && $reason != "replacing the VM ${INSTANCE_ID:-}" ]] || return 0
  scontrol update NodeName="$HOSTNAME" State=UNDRAIN
}

# Only this worker sees the line, since the jail's own file is shared.
add_local_setting() {
  local file=$jail$1 copy=/run/${1##*/}
  [[ -e $file ]] || install -D --mode=644 /dev/null "$file"
  printf '%s\n%s\n' "$(<"$file")" "$2" >"$copy"
  mount --bind "$copy" "$file"
}

# Azure's Ethernet card is an RDMA device too, which NCCL and UCX would try to use. Its number differs between VMs.
name_infiniband_cards() {
  local port cards=() IFS=,
  for port in /sys/class/infiniband/*/ports/1; do
    [[ $(<"$port/link_layer") != InfiniBand ]] || cards+=("$(basename "${port%/ports/1}"):1")
  done
  ((${#cards[@]} > 0)) || return 0
  add_local_setting /etc/nccl.conf "NCCL_IB_HCA==${cards[*]}"
  add_local_setting /etc/ucx/ucx.conf "UCX_NET_DEVICES=${cards[*]},eth0"
}

if [[ ! -e $prepared ]]; then
  chmod 1777 /dev/shm $jail/{tmp,mnt/memory}
  name_infiniband_cards
  "${0%/*}/fill-gpu-placeholders.sh" || echo "Warning: the GPU libraries may be missing from the linker's cache." >&2
  end_lost_jobs
  end_replacement
  "${0%/*}/record-revision.sh"
  touch $prepared
fi
exec /opt/bin/slurm/slurmd_entrypoint.sh
