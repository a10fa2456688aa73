#!/usr/bin/env bash
# Brings a running controller in line with the node sets: what a reload of slurm.conf does not do.
set -euo pipefail

readonly drain_prefix=azure-slurm-drain-
declare -A states
awake=()
unknown=()

read_states() {
  local nodes node state
  nodes=$(scontrol --oneliner show nodes)
  while read -r node state; do
    states[$node]=$state
  done < <(sed -nE 's/^NodeName=([^ ]+) .* State=([^ ]+) .*/\1 \2/p' <<<"$nodes")
}

# A node whose VM never came stays down once its pod has been removed, and its set would run out of nodes.
resume_failed_nodes() {
  local node
  for node in $(sinfo --all --Node --noheader --states=DOWN --format='%N %E' | sed -n 's/ ResumeTimeout reached$//p' | sort --unique); do
    echo "Returning $node, which did not start in time, to service."
    # RESUME would mark it as not responding, and after the next reload Slurm would never wake it again.
    scontrol update NodeName="$node" State=IDLE
  done
}

# Soperator starts a set's minimum only when it creates the set.
wake() {
  local set=$1 count=$2 index
  for ((index = 0; index < count; index++)); do
    [[ ${states[$set-$index]} == *POWERED_DOWN* && ${states[$set-$index]} != *POWER_UP* ]] || continue
    echo "Powering up $set-$index."
    scontrol update NodeName="$set-$index" State=POWER_UP
  done
}

# A reservation, because a node forgets that it was drained when it powers down or its pod restarts.
hold() {
  local name=$drain_prefix$1 nodes="$1-[0-$(($2 - 1))]" existing
  existing=$(grep "^ReservationName=$name " <<<"$reservations" || true)
  if [[ -z $existing ]]; then
    scontrol create ReservationName="$name" Nodes="$nodes" Users=root StartTime=now Duration=infinite \
      Flags=MAINT,IGNORE_JOBS
  elif [[ $existing != *" NodeCnt=$2 "* ]]; then
    scontrol update ReservationName="$name" Nodes="$nodes"
  fi
}

release_all_but() {
  local name
  while read -r name; do
    [[ " $* " == *" ${name#"$drain_prefix"} "* ]] || scontrol delete ReservationName="$name"
  done < <(sed -nE "s/^ReservationName=(${drain_prefix}[^ ]+) .*/\1/p" <<<"$reservations")
}

# The controller keeps its old list through a reload.
exempt() {
  local IFS=, current
  current=$(scontrol show config | sed -nE 's/^SuspendExcNodes += (\(null\))?//p')
  [[ $current == "$*" ]] || scontrol update SuspendExcNodes="$*"
}

resume_failed_nodes
read_states
reservations=$(scontrol --oneliner show reservations)
drained=()
while read -r set min max _ _ is_drained; do
  [[ $is_drained == false ]] || drained+=("$set")
  if [[ ! -v "states[$set-$((max - 1))]" ]]; then
    unknown+=("$set")
    continue
  fi
  ((min == 0)) || awake+=("$set-[0-$((min - 1))]")
  ((min == max)) || wake "$set" "$min"
  [[ $is_drained == false ]] || hold "$set" "$max"
done <"${0%/*}/node-sets"
release_all_but "${drained[@]}"

if ((${#unknown[@]} > 0)); then
  echo "The controller does not yet have all nodes of: ${unknown[*]}." >&2
  exit 1
fi
exempt "${awake[@]}"
