# shellcheck shell=bash
# What keeps the rig's cgroups apart from the machine's.

# Moves the caller into a child of its own cgroup in each hierarchy, so that whatever bounds the tests bounds the pods.
# Prints the folders.
enter_child_cgroup() {
  local controller path parent
  while IFS=: read -r _ controller path; do
    controller=${controller#name=}
    parent=/sys/fs/cgroup/${controller:-unified}${path%/}
    mkdir "$parent/$1"
    echo "$parent/$1"
    if [[ $controller == cpuset ]]; then
      cat "$parent/cpuset.cpus" >"$parent/$1/cpuset.cpus"
      cat "$parent/cpuset.mems" >"$parent/$1/cpuset.mems"
    fi
    echo 0 >"$parent/$1/cgroup.procs"
  done <<<"$(cat /proc/self/cgroup)"
}

# Replaces /sys with one that shows only the caller's network namespace and cgroup namespace.
mount_own_sys() {
  local controller folder
  umount --recursive --lazy /sys
  mount --types sysfs sysfs /sys
  mount --types tmpfs --options mode=755 tmpfs /sys/fs/cgroup
  while IFS=: read -r _ controller _; do
    folder=${controller#name=}
    folder=/sys/fs/cgroup/${folder:-unified}
    mkdir "$folder"
    case $controller in
      "") mount --types cgroup2 cgroup2 "$folder" ;;
      name=*) mount --types cgroup --options "none,$controller" cgroup "$folder" ;;
      *) mount --types cgroup --options "$controller" cgroup "$folder" ;;
    esac
  done <<<"$(cat /proc/self/cgroup)"
}
