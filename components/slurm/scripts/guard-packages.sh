#!/usr/bin/env bash
# apt's hook before it calls dpkg, which stops what would harm the running cluster:
#
#   guard-packages.sh MOUNTED_PACKAGES MINUTES FILE    judges apt's plan on standard input, and leaves a refusal in the file
#   guard-packages.sh release                          lets jobs start again
#
# A program on another node crashes when a library that it has mapped is replaced on the share. So installed packages
# change only while no job runs, and a reservation keeps jobs from starting until the installation ends.
set -euo pipefail

readonly reservation=azure_slurm_software reserved=/tmp/nodes-are-reserved
# To squeue, a job that is paused, resized or being signalled is not RUNNING.
readonly with_processes=RUNNING,SUSPENDED,CONFIGURING,STOPPED,RESIZING,SIGNALING

release() {
  rm --force $reserved
  timeout 30 scontrol delete ReservationName=$reservation &>/dev/null || true
}

refuse() {
  echo "$1" | tee "$refusal" >&2
  exit 1
}

# It ends by itself, in case this pod is killed.
reserve_nodes() {
  release
  scontrol create reservation ReservationName=$reservation StartTime=now Duration="$minutes" Nodes=ALL Users=root \
    Flags=MAINT,IGNORE_JOBS
}

# The first few words of its input.
some() { xargs | sed --regexp-extended 's/^(([^ ]+ ){10}).+/\1and others/'; }

if [[ $1 == release ]]; then
  release
  exit 0
fi
readonly mounted_packages=$1 minutes=$2 refusal=$3

# After apt's settings and an empty line, each line has a package, its old version, a sign, its new version and an action.
changed=$(awk 'plan && $5 != "**CONFIGURE**" { print $1 } !NF { plan = 1 }' | sort --unique)
if mounted=$(grep --extended-regexp "$mounted_packages" <<<"$changed"); then
  refuse "It would change $(some <<<"$mounted"). Each node brings its own Slurm, enroot and NVIDIA driver into the jail, and would lose them."
fi

# shellcheck disable=SC2016 # dpkg-query expands these.
installed=$(dpkg-query --admindir=/mnt/jail/var/lib/dpkg --show --showformat='${db:Status-Status} ${Package}\n')
replaced=$(comm -12 <(echo "$changed") <(awk '$1 ~ /^(installed|triggers-)/ { print $2 }' <<<"$installed" | sort) | some)
[[ -n $replaced && ! -e $reserved ]] || exit 0

if ! said=$(reserve_nodes 2>&1 && squeue --all --noheader --states=$with_processes --format=%A 2>&1 >/tmp/jobs); then
  refuse "It would replace or remove $replaced, and Slurm did not say whether jobs are running: $said"
fi
if [[ -s /tmp/jobs ]]; then
  release
  refuse "It would replace or remove $replaced, which can crash the running jobs: $(some </tmp/jobs). Deploy drain: true on every node set, wait for the jobs to finish, and deploy this again."
fi
touch $reserved
echo "No job starts until the installation ends, because it replaces or removes $replaced."
