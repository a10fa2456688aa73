#!/usr/bin/env bash
# Proves that an ordinary user's job runs: acceptance.sh SHARE...  Each share is named by its path in the jail, and is
# mounted here under /mnt/shares, by its position. It starts no GPU VM, and neither waits for users' jobs nor ends one.
set -euo pipefail
readonly scripts=${0%/*}
# shellcheck source=components/slurm/scripts/waiting.sh
source "$scripts/waiting.sh"

# Every jail has this user, without any rights. Slurm 25.11 gives no account to one that is named nobody.
readonly user=daemon uid=1
readonly partition=azure_slurm_acceptance job_name=acceptance-${HOSTNAME##*-}
readonly nodes_file=/tmp/nodes not_started=75 jobs_at_once=8
# Longer than Slurm takes to give up on a process that it cannot kill.
readonly release_minutes=15
made_folders=() job_folders=()

clean_up() {
  rm --recursive --force "${made_folders[@]}"
  timeout 10 scontrol delete PartitionName=$partition &>/dev/null || true
}

# The plugins that plugstack.conf requires are not in this image. Only the job's own node needs them.
leave_out_plugins() {
  mkdir /tmp/slurm
  ln --symbolic "${SLURM_CONF%/*}"/*.conf /tmp/slurm
  rm --force /tmp/slurm/plugstack.conf
  SLURM_CONF=/tmp/slurm/slurm.conf
}

# The top of a share need not be writable by users, so the job gets a folder of its own in each.
make_folders() {
  local index=0 share top folder
  for share in "$@"; do
    top=/mnt/shares/$((index++))
    if [[ $(stat --format=%A $top) != *[xt] ]]; then
      echo "Not checked: $share, which only its owner or group can enter."
    elif folder=$(mktemp --directory $top/.acceptance-XXXXXXXX 2>&1); then
      made_folders+=("$folder")
      job_folders+=("$share/${folder##*/}")
      # A server that squashes root refuses this, and has given the folder to an anonymous user.
      chown --no-dereference $uid "$folder" 2>/dev/null || chmod 1777 "$folder"
    elif [[ $folder == *"Permission denied" ]]; then
      echo "Not checked: $share, whose server does not let root write."
    else
      fail "The share $share cannot be written to: ${folder##*: }."
    fi
  done
}

is_enforced() { grep --quiet --extended-regexp "^AccountingStorageEnforce +=.*$1" <<<"$(scontrol show config)"; }

# With no share, the user takes nothing from the accounts' priority.
admit_user() {
  is_enforced associations || return 0
  [[ -n $(sacctmgr --noheader show associations where Users=$user Clusters="$CLUSTER_NAME") ]] ||
    sacctmgr --immediate add user Name=$user Account=root FairShare=0 Cluster="$CLUSTER_NAME" || return
  exempt_user && "$scripts/sync-accounts.sh"
}

# A limit on the QOS normal, such as fewer GPUs than a node has, must not reject the test job. So it has its own QOS.
exempt_user() {
  local association=(where "Users=$user" Accounts=root "Clusters=$CLUSTER_NAME") qos=$partition
  is_enforced qos || return 0
  [[ $(sacctmgr --noheader --parsable2 show associations "${association[@]}" format=DefaultQOS) != "$qos" ]] || return 0
  [[ -n $(sacctmgr --noheader show qos where Names=$qos) ]] || sacctmgr --immediate add qos Name=$qos || return
  sacctmgr --immediate modify user "${association[@]}" set QOS=$qos DefaultQOS=$qos
}

# slurmdbd restarts after a change of slurm.conf, which can be at this moment.
user_is_admitted() {
  local said
  said=$(admit_user 2>&1) || awaited="the controller to have an account for $user. $said"
}

# Users' partitions may shut this user out, or let a job preempt others. This one does neither, and has only nodes that are up.
open_partition() {
  scontrol delete PartitionName=$partition &>/dev/null || true
  scontrol create PartitionName=$partition Nodes="$(cut --delimiter=' ' --fields=1 $nodes_file | paste --serial --delimiters=,)" \
    PriorityTier=0 PreemptMode=OFF Hidden=YES AllowGroups=$user MaxTime=2
}

# One node of each set, idle if there is one, and every other idle node with GPUs.
choose_nodes() {
  { grep -E ' idle(\+cloud)? ' $nodes_file || true; cat $nodes_file; } |
    awk '{ set = $1; sub(/-[0-9]+$/, "", set) } !node[$1]++ && (!sets[set]++ || $3 > 0 && $2 ~ /^idle(\+cloud)?$/)'
}

as_user=(setpriv "--reuid=$uid" "--regid=$uid" --clear-groups)
launch=(timeout 180 srun --quiet --mpi=none --chdir=/ "--job-name=$job_name" --export=PATH)
# Sent along, because a worker's copy of the scripts can be a minute behind.
test_job=(bash -c "$(<"$scripts/test-job.sh")" test-job)

state_of() { sinfo --all --noheader --nodes="$1" --Format='StateComplete:|,Reason:' | sort --unique; }

# Whether a job waits that Slurm might keep the node free for.
is_in_demand() {
  local partitions reasons
  partitions=$(sinfo --all --noheader --nodes="$1" --format=%R | paste --serial --delimiters=,)
  reasons=$(squeue --all --noheader --states=PENDING --partition="$partitions" --format=%r)
  [[ -n $reasons ]] && grep --quiet --invert-match --extended-regexp '^(JobHeld|Dependency|BeginTime)' <<<"$reasons"
}

# A test job, of this deployment or an earlier one, holds its node until its epilog has ended. Until then the node looks
# busy, and the epilog may yet drain it.
await_release() {
  local names deadline=$((SECONDS + release_minutes * 60))
  while ((SECONDS < deadline)); do
    names=$(squeue --all --noheader --user=$user --nodelist="$1" --format=%j) || return
    [[ $names == *acceptance-* ]] || return 0
    sleep 1
  done
  echo "A test job did not end on $1 within $release_minutes minutes. Check the epilog, or drain the node to go on without it."
  return 1
}

# Prints what was not checked, or why it failed.
test_node() {
  local node=$1 state=$2 gpus=$3 status=0 now
  local request=("--partition=$partition" "--nodelist=$node" --mem=256M --immediate=15)
  ((gpus == 0)) || request+=("--gpus=$gpus" --cpus-per-gpu=1)
  await_release "$node" || return
  SLURM_EXIT_IMMEDIATE=$not_started "${as_user[@]}" "${launch[@]}" "${request[@]}" "${test_job[@]}" "$gpus" "${job_folders[@]}" ||
    status=$?
  await_release "$node" || return
  now=$(state_of "$node") || return
  if [[ $now == down*"|The worker restarted" || $now == down*not_responding* ]]; then
    echo "The worker $node was lost under the job: ${now#*|}."
    return 1
  elif [[ $now == *drain* || $now == down* ]]; then
    echo "$node went out of service: ${now#*|}."
    return 1
  fi
  ((status == not_started)) || return $status
  if [[ $state == idle?(+cloud) && $now == idle?(+cloud)\|* ]] && ! is_in_demand "$node"; then
    echo "Slurm does not start a job on $node, although it is idle and no other job waits for it."
    return 1
  fi
  # Root may start a task without an allocation, which takes nothing from the jobs there. It gets no GPU.
  "${launch[@]}" --no-allocate --nodelist="$node" "${as_user[@]}" env OUTSIDE_QUEUE=1 "${test_job[@]}" 0 "${job_folders[@]}" ||
    return
  echo "Not checked: a scheduled job$( ((gpus == 0)) || echo " with GPUs") on $node, which is busy or reserved. The test ran there outside the queue, without starting a step."
}

# Tests the nodes, a few at a time, and leaves the failures in $failures. The first goes alone, so that a prolog or
# epilog which drains its node drains no other.
test_nodes() {
  local node state gpus now count=0
  rm --force /tmp/*.{passed,failed}
  while read -r node state gpus && ! compgen -G '/tmp/*.failed' >/dev/null; do
    # A request would start such a VM again. Powering down takes longer than a request waits, so this is no race.
    now=$(state_of "$node") || { wait; return 1; }
    if [[ ${now%%|*} == *power* ]]; then
      echo "Not checked: $node, which has powered down."
      continue
    fi
    if test_node "$node" "$state" "$gpus" &>"/tmp/$node" </dev/null; then
      mv "/tmp/$node"{,.passed}
    else
      mv "/tmp/$node"{,.failed}
    fi &
    ((count++ % jobs_at_once)) || wait
  done < <(choose_nodes)
  wait
  ((count > 0)) || { failures="Every node has powered down." && return 1; }
  ! failures=$(cat /tmp/*.failed 2>/dev/null)
}

job_is_in_accounting() {
  local states
  states=$(sacct --allocations --noheader --user=$user --name="$job_name" --starttime=now-1day --format=State 2>&1) &&
    [[ $states == *COMPLETED* || $states == *CANCELLED* ]] ||
    awaited="the test job to appear in accounting. See the logs of the pod accounting."
}

give_up() { fail "A user's job does not run. $1"; }

# A GPU VM is expensive and may not be available, so a cluster that has no other kind is deployed without a job.
await_nodes() {
  "$scripts/await-nodes.sh" $nodes_file
  [[ ! -s $nodes_file ]] || return 0
  [[ ! -v job_failure ]] || give_up "$job_failure"
  echo "Not checked: that a job runs, since every node set has GPUs and no node is up."
  exit 0
}

has_gpus() { awk '$3 > 0 { found = 1 } END { exit !found }' "$@"; }

"$scripts/await-controller.sh"
await_nodes
if [[ $RUN_TEST_JOB == false ]]; then
  echo "Not checked: that a job runs, since slurm.testJob is false."
  exit 0
fi
# The kubelet takes up to 90 seconds to bring a changed script to a worker.
if [[ -e $scripts/prolog || -e $scripts/epilog ]] && ((SECONDS < 90)); then sleep $((90 - SECONDS)); fi

trap clean_up EXIT
leave_out_plugins
make_folders "$@"
wait_for 10 user_is_admitted
for attempt in 1 2 3; do
  failures=
  # A reload of slurm.conf removes the partition, and a worker can restart under the job.
  open_partition && test_nodes && break
  cause=$(head --lines=10 <<<"${failures:-The controller does not answer.}")
  [[ $attempt != 3 && $failures != *@(a user cannot|out of service|did not end)* ]] || give_up "$cause"
  if compgen -G '/tmp/*.failed' >/dev/null; then job_failure=$cause; fi
  echo "Attempt $attempt failed. $cause"
  sleep 10
  await_nodes
done
grep --no-filename '^Not checked' /tmp/*.passed || true
awk '$3 > 0 && $2 !~ /^idle(\+cloud)?$/ { print "Not checked: the GPUs of " $1 ", which is busy or reserved." }' $nodes_file
if has_gpus <<<"$NODE_SETS" && ! has_gpus $nodes_file; then echo "Not checked: any GPU, since no node with GPUs is up."; fi
if is_enforced nojobs; then echo "Not checked: accounting, which keeps no jobs."; else wait_for 5 job_is_in_accounting; fi
echo "The test passed as $user on: $(basename --multiple --suffix=.passed /tmp/*.passed | paste --serial --delimiters=' ')."
