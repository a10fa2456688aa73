#!/usr/bin/env bash
# Pyxis's importer. Each user keeps their latest images on the node's own disk, so that the next step starts at once.
set -euo pipefail

readonly images_kept=3
readonly home=/tmp/enroot-$UID
readonly partial=$home/images/$SLURM_JOB_ID.${SLURM_STEP_ID:-batch}.partial

fail() {
  echo "$1" >&2
  exit 1
}

get() {
  local digest image
  umask 077
  mkdir --parents "$home/images"
  [[ -O $home && ! -L $home ]] || fail "$home belongs to another user. Ask an administrator to remove it."
  digest=$(enroot digest "$1")
  [[ $digest =~ ^[a-z0-9]+:[a-f0-9]+$ ]] || fail "The registry gave no digest for $1."
  image=$home/images/${digest#*:}.sqsh

  exec {lock}>"$home/images/lock"
  flock "$lock"
  if [[ ! -e $image ]]; then
    rm --force "$home"/images/*.partial
    # enroot never prunes its cache of layers, so it gets one that lasts for this import.
    trap 'rm --recursive --force "$home/layers"' EXIT
    mkdir --parents "$home/layers"
    ENROOT_CACHE_PATH=$home/layers enroot import --output "$partial" "$1" >&2
    mv "$partial" "$image"
  fi
  touch "$image"
  # An image that was asked for within the hour may still be about to be unpacked.
  find "$home/images" -name '*.sqsh' -printf '%T@ %p\n' | sort --reverse --numeric-sort |
    tail --lines=+$((images_kept + 1)) | while read -r _ old; do find "$old" -mmin +60 -delete; done
  echo "$image"
}

case ${1:-} in
  get) get "$2" ;;
  release) rm --force "$partial" ;;
  *) fail "Usage: $0 get URI | release" ;;
esac
