# shellcheck shell=bash
# Plays the kubelet and sshd for a login container. It changes cgroups and mounts, so it is for the VM only.

readonly PODS=/sys/fs/cgroup/kubepods/burstable DISK=/run/disk

set_up_node() {
  local parent user
  mkdir --parents $PODS $DISK /mnt/jail.upper/mnt/memory /run/marks
  for parent in /sys/fs/cgroup{,/kubepods{,/burstable}}; do
    echo "+memory +cpu" >"$parent/cgroup.subtree_control"
  done
  mount --types tmpfs tmpfs $DISK
  chmod 777 /run/marks
  for user in ada bo; do useradd --create-home $user; done
  # So runuser opens its sessions as sshd would.
  ln --symbolic --force sshd /etc/pam.d/runuser
}

# The limit only keeps a failure from hanging.
wait_until() {
  for _ in {1..600}; do
    "$@" && return
    sleep 0.2
  done
  echo "Gave up waiting for: $*"
  return 1
}

# Starts a pod of that name with a privileged container, which shares the node's cgroup namespace.
start_container() {
  local pod=$PODS/$1 runtime
  container=$pod/sshd
  mkdir --parents "$container" $DISK/tmp
  echo "+memory +cpu" >"$pod/cgroup.subtree_control"
  chmod 777 $DISK/tmp
  echo "${CONTAINER_MIB}M" >"$container/memory.max"
  echo 1 >"$container/memory.oom.group"
  cp /image/sshd.pam /etc/pam.d/sshd
  rm --force /run/marks/*
  unshare --mount --pid --fork --mount-proc \
    bash -ec "echo 0 >$container/cgroup.procs; mount --bind $DISK/tmp /tmp; ${BEFORE_START:-:}; exec $2" &
  runtime=$!
  wait_until test -e /run/marks/sshd
  sshd=$(pgrep --parent $runtime)
}

stop_container() {
  kill -KILL "$sshd" 2>/dev/null || true
  wait
}

# Like a child of sshd, it starts in sshd's cgroup and namespaces, and then opens a PAM session.
as_user() (
  echo 0 >"/sys/fs/cgroup$(sed 's/^0:://' "/proc/$sshd/cgroup")/cgroup.procs"
  exec nsenter --target="$sshd" --mount --pid runuser --user "$1" -- "${@:2}"
)

# Starts a process that holds so many MiB, and returns once it has them or has died.
hold() {
  local user=$1 name=$2 mib=$3
  # shellcheck disable=SC2016
  local program='$0 = shift; $held = "x"; $held x= shift() << 20; open MARK, ">/run/marks/$0"; sleep'
  { as_user "$user" perl -e "$program" "$name" "$mib" || touch "/run/marks/$name"; } &>/dev/null &
  wait_until test -e "/run/marks/$name"
}

# The named processes that still have their memory. One that was killed gives it up before it is gone.
survivors() {
  ps --no-headers -eo rss,comm | awk -v names="^($1)$" '$1 > 0 && $2 ~ names { print $2 }' | sort | xargs
}

# Prints a fact for the test to check.
report() { echo "@$1=${*:2}"; }

disk_mib() { df --block-size=1M --output=used $DISK | tail --lines=1 | xargs; }
loop_devices() { losetup --all | wc --lines; }
