#!/usr/bin/env bash
# Slurm's HealthCheckProgram. Drains a node that has lost a GPU or a link, or whose disk is nearly full, and lets it
# back once it is whole again.
set -uo pipefail
shopt -s nullglob

readonly node=$SLURMD_NODENAME mark="health check:"

export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
# At 10% the kubelet evicts the worker, with all of its jobs.
readonly least_free_percent=12 prune_below_percent=25

# In the jail, because a worker with another driver breaks the libraries there, and not those of the container.
# Slurm ends this script after a minute, and nvidia-smi hangs on some failed GPUs.
ask_driver() { timeout --kill-after=2 20 chroot /mnt/jail nvidia-smi "$@" 2>/dev/null; }

free_percent() { echo $(($(stat --file-system --format='100 * %a / %b' "$1"))); }

count_active_links() {
  local port count=0
  for port in /sys/class/infiniband/*/ports/*; do
    # The Ethernet card is listed here too.
    if [[ $(<"$port/link_layer") == InfiniBand && $(<"$port/state") == *" ACTIVE" ]]; then count=$((count + 1)); fi
  done
  echo "$count"
}

describe_fault() {
  local gpus=$1 links=$2 found
  # The container's own /tmp is on the node's OS disk, wherever that of the jail is.
  found=$(free_percent /tmp)
  if ((found < least_free_percent)); then echo "only $found% of the disk is free" && return; fi
  if ((gpus > 0)); then
    found=$(ask_driver --query-gpu=uuid --format=csv,noheader | grep --count '^GPU-')
    if ((found < gpus)); then echo "$found of $gpus GPUs answer" && return; fi
  fi
  found=$(count_active_links)
  if ((found < links)); then echo "$found of $links InfiniBand links are active" && return; fi
  # PCIe cards report links that were never bridged, so only sizes with both are asked.
  if ((gpus > 0 && links > 0)) && [[ $(ask_driver nvlink --status) == *[iI]n[aA]ctive* ]]; then
    echo "an NVLink is down"
  fi
}

read -r _ _ _ gpus links _ < <(grep "^${node%-*} " "${0%/*}/node-sets")
(($(free_percent /mnt/jail/tmp) >= prune_below_percent)) || timeout 15 "${0%/*}/prune-images.sh"

fault=$(describe_fault "${gpus:-0}" "${links:-0}")
status=$(scontrol --oneliner show node "$node") || exit
is_drained() { [[ $status == *" State="+([A-Z_+])DRAIN* ]]; }
# Somebody else's drain is neither overwritten nor ended. One without a reason is ours: slurmd runs this check before
# it registers, and Slurm erases the reason of a node that registers after it was powered down.
is_drained && [[ $status == *" Reason="* && $status != *" Reason=$mark"* ]] && exit 0

if [[ -n $fault ]]; then
  scontrol update NodeName="$node" State=DRAIN Reason="$mark $fault"
elif is_drained; then
  scontrol update NodeName="$node" State=UNDRAIN
fi
