#!/usr/bin/env bash
# Waits until login and the workers that should be up run their current revision, and fails on an invalid node.
# It leaves a line for each worker that can take a job in the file that is named: its name, state and GPUs.
#
#   NODE_SETS       for each: its name, how many of its nodes must be up, its GPUs, and its pods' revision
#   LOGIN_NODES     how many there are, and their revision
#   NODE_TO_WAKE    a node without GPUs, for a cluster in which none is up
#   MAY_ALL_SLEEP   set if every set has GPUs and scales to zero, in which case the file may be left empty
#   WAIT_MINUTES    how long new nodes may take
set -euo pipefail
# shellcheck source=components/slurm/scripts/waiting.sh
source "${0%/*}/waiting.sh"

readonly usable_file=$1 custom_fault="health check: slurm.healthCheck"
declare -A required gpus revision
while read -r set count; do
  read -r "required[$set]" "gpus[$set]" "revision[$set]" <<<"$count"
done <<<"$NODE_SETS"

runs_revision() { [[ $(cat "/mnt/jail/var/lib/azure-slurm/revisions/$1" 2>/dev/null) == "$2" ]]; }

# The kubelet takes up to 90 seconds to bring a changed script to a worker, and Slurm runs it every two minutes.
readonly custom_check=${0%/*}/custom-health-check custom_check_seconds=360
custom_checksum=$([[ ! -e $custom_check ]] || sha256sum <"$custom_check")

# Whether the node is up, and was last judged by another slurm.healthCheck than this deployment's.
has_stale_check() {
  [[ $2 != @(*power*|*not_responding*|*invalid*|down*) ]] &&
    [[ $(cat "/mnt/jail/var/lib/azure-slurm/health-checks/$1" 2>/dev/null) != "$custom_checksum" ]]
}

# A state can carry other flags, as in down+cloud+maintenance+reserved. A node that does not answer may yet start.
is_down() { [[ $1 == down* && $1 != *@(power|not_responding|invalid)* ]]; }

list_nodes() { sinfo --all --Node --noheader --Format='NodeList:|,StateComplete:|,Reason:' | sort --unique --version-sort; }

# Sorts the nodes into the arrays invalid, out_of_service, starting, asleep and usable. Any of them can also be stale.
survey() {
  local nodes node state reason set
  invalid=() out_of_service=() starting=() asleep=() usable=() stale=()
  nodes=$(list_nodes) || return
  while IFS='|' read -r node state _; do
    if [[ -v "revision[${node%-*}]" ]] && has_stale_check "$node" "$state"; then stale+=("$node"); fi
  done <<<"$nodes"
  # Again, since a worker records its check after it has changed its state.
  nodes=$(list_nodes) || return
  while IFS='|' read -r node state reason; do
    set=${node%-*}
    # A set that is being removed goes last.
    [[ -v "revision[$set]" ]] || continue
    if [[ $state == *invalid* ]] && runs_revision "$node" "${revision[$set]}"; then
      invalid+=("$node ($reason)")
    elif is_down "$state" && [[ $reason == "The worker restarted" ]]; then
      starting+=("$node")
    elif [[ $state == *drain* && $state != *power* && $reason == none ]]; then
      # Slurm has erased the reason of the first health check. The next gives it again, or ends the drain.
      starting+=("$node")
    elif [[ $state == *drain* && $state != *invalid* || $state == *fail* ]] || is_down "$state"; then
      out_of_service+=("$node ($reason)")
    elif [[ $state == *power* || $state == *not_responding* ]]; then
      if ((${node##*-} < ${required[$set]})); then starting+=("$node"); else asleep+=("$node"); fi
    elif runs_revision "$node" "${revision[$set]}"; then
      usable+=("$node $state ${gpus[$set]}")
    else
      starting+=("$node")
    fi
  done <<<"$nodes"
}

wake_a_node() {
  local state
  state=$(sinfo --all --noheader --nodes="$NODE_TO_WAKE" --Format=StateComplete:) || return 0
  [[ $state != *powered_down* || $state == *power_up* ]] || scontrol update NodeName="$NODE_TO_WAKE" State=POWER_UP || true
}

workers_are_up() {
  survey || { awaited="the controller to answer." && return; }
  ((${#invalid[@]} == 0)) || fail "These nodes do not have the hardware that their set describes: ${invalid[*]:0:5}."
  if ((${#starting[@]} > 0)); then
    awaited="the workers ${starting[*]:0:10}. See their pods' events and logs. To go on without a node, drain it with scontrol."
  elif ((${#stale[@]} > 0 && SECONDS < custom_check_seconds)); then
    awaited="the next health check on ${stale[*]:0:10}."
  elif ((${#usable[@]} > 0)); then
    return 0
  elif [[ -n $NODE_TO_WAKE && " ${out_of_service[*]}" != *" $NODE_TO_WAKE "* ]]; then
    wake_a_node
    awaited="the worker $NODE_TO_WAKE, since no other is up. See its pod's events and logs."
  elif [[ -v MAY_ALL_SLEEP ]] && ((${#asleep[@]} > 0)); then
    return 0
  elif ((${#out_of_service[@]} > 0)); then
    fail_on_broken_set "$custom_fault"
    fail "No node can take a job. Out of service: ${out_of_service[*]:0:5}. Return one with scontrol update State=RESUME."
  else
    awaited="any worker. See the events of the workers' pods."
  fi
}

# One bad VM does not stop a deployment. A whole set that fails in this way points to its driver, prolog or hardware.
fail_on_broken_set() {
  local entry set faults=$1
  for entry in "${out_of_service[@]}"; do
    set=${entry%% *} && set=${set%-*}
    [[ $entry =~ \ \(($faults) && " ${usable[*]}" != *" $set-"+([0-9])" "* ]] || continue
    [[ $entry != *" ($custom_fault"* ]] ||
      fail "No node of the set $set passes your health check: $entry. Correct the script or what it found, and deploy again. The nodes then return by themselves."
    fail "No node of the set $set can take a job: $entry. Mend that and resume the node, or drain it with a reason of your own to go on without it."
  done
}

login_answers() {
  local count wanted index
  read -r count wanted <<<"$LOGIN_NODES"
  for ((index = 0; index < count; index++)); do
    # shellcheck disable=SC2016
    runs_revision "login-$index" "$wanted" &&
      [[ $(timeout 5 bash -c 'head --lines=1 <"/dev/tcp/$0/22"' "login-$index" 2>/dev/null) == SSH-* ]] ||
      awaited="sshd on login-$index. See its pod's events and logs."
  done
}

wait_for "$WAIT_MINUTES" workers_are_up
# The last two are Slurm's reasons for an invalid node, which stays drained when it has become valid.
fail_on_broken_set 'health check:|Prolog error|Epilog error|gres/gpu|Low (socket|CPUs|RealMemory|TmpDisk)'
wait_for 30 login_answers
((${#out_of_service[@]} == 0)) || echo "Not checked, since they are out of service: ${out_of_service[*]}."
((${#stale[@]} == 0)) || echo "Not checked: slurm.healthCheck on ${stale[*]}, where Slurm has not run it yet."
for line in "${usable[@]}"; do echo "$line"; done >"$usable_file"
