#!/usr/bin/env bash
# Gives each user of a login node a cgroup, in which they share one memory limit and one share of the CPU.
#
#   limit-memory.sh prepare MIB        before sshd starts
#   limit-memory.sh join CGROUP MIB    called by PAM when a session opens
set -euo pipefail

prepare() {
  local container pid
  # A privileged container sees the node's whole tree, so its own place in it has to be looked up.
  container=/sys/fs/cgroup$(sed -n 's/^0:://p' /proc/self/cgroup)
  grep --quiet --word-regexp memory "$container/cgroup.controllers"
  # The kubelet has the kernel kill the whole container when one of its processes runs out of memory.
  echo 0 >"$container/memory.oom.group"
  # A cgroup that hands controllers to its children cannot hold processes itself.
  mkdir "$container/daemons"
  for pid in $PPID $$; do echo "$pid" >"$container/daemons/cgroup.procs"; done
  echo "+memory +cpu" >"$container/cgroup.subtree_control"
  # The hook runs as root with PAM's variables, to which pam_env may add a user's own ~/.pam_environment. So it goes
  # first, and does not run when the session closes.
  sed --in-place "1i session optional pam_exec.so quiet type=open_session $0 join $container $1" /etc/pam.d/sshd
}

join() {
  local cgroup=$1/user-$PAM_USER
  [[ $PAM_USER != root ]] || return 0
  mkdir --parents "$cgroup"
  echo "${2}M" >"$cgroup/memory.max"
  echo $PPID >"$cgroup/cgroup.procs"
}

export PATH=/usr/bin:/bin
"$@"
