#!/usr/bin/env bash
# Waits until the controller runs the configuration that is being deployed, and fails as soon as it cannot.
#
#   CONFIGURATION_MARK    a comment that this configuration's custom_slurm.conf has
#   NODE_LINES            for each node set: its name, its size, and the words that its nodes' lines have
#   JAIL_CACHE_SECONDS    for how long another pod may still see an older file
set -euo pipefail
readonly scripts=${0%/*} custom_conf=${SLURM_CONF%/*}/custom_slurm.conf
readonly fatal_errors=/mnt/jail/var/lib/azure-slurm/fatal-errors
# shellcheck source=components/slurm/scripts/waiting.sh
source "$scripts/waiting.sh"

has_node_lines() {
  local set size words line word
  while read -r set size words; do
    line=$(grep "^NodeName=$set-$((size - 1)) " "$SLURM_CONF") || return 1
    ! grep --quiet "^NodeName=$set-$size " "$SLURM_CONF" || return 1
    for word in $words; do [[ "$line " == *" $word "* ]] || return 1; done
  done <<<"$NODE_LINES"
}

files_are_written() {
  grep --quiet --no-messages --line-regexp --fixed-strings "$CONFIGURATION_MARK" "$custom_conf" && has_node_lines ||
    awaited="Soperator to write Slurm's configuration. See the logs of Soperator and of sconfigcontroller."
}

# A single fatal error can pass, as when slurmdbd restarts at the same moment.
fail_if_crashing() {
  local errors
  errors=$(awk -v since="$visible_since" '$1 > since' "$fatal_errors" 2>/dev/null | cut --delimiter=' ' --fields=2-) || true
  [[ $errors != *$'\n'* ]] || fail "The controller cannot start with this configuration. ${errors##*$'\n'}"
}

controller_has_loaded() {
  local said
  # Every command reads slurm.conf, so this one, which needs no controller, finds what cannot be parsed.
  said=$(scontrol show hostnames node 2>&1) || fail "Slurm cannot read this configuration. $said"
  # HASH_VAL compares the controller's copy of slurm.conf with the one that is read here.
  if ! said=$(timeout 10 scontrol show config 2>&1); then
    fail_if_crashing
    awaited="the controller to answer. See the logs of the pods controller-0 and accounting."
  elif ! grep --quiet --extended-regexp '^HASH_VAL += Match$' <<<"$said"; then
    awaited="the controller to reload its configuration. See the logs of sconfigcontroller."
  elif ! timeout 10 sacctmgr list clusters &>/dev/null; then
    awaited="slurmdbd to answer. See the logs of the pod accounting."
  fi
}

fault=$("$scripts/check-jail.sh") || fail "$fault"
wait_for 30 files_are_written
readonly visible_since=$((EPOCHSECONDS + JAIL_CACHE_SECONDS))
wait_for 30 controller_has_loaded
echo "The controller runs this configuration."
