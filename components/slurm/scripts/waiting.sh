# shellcheck shell=bash
# For the Jobs that wait for the cluster.

# Pulumi shows the termination log as its error.
fail() {
  echo "$1" | tee /dev/termination-log >&2
  exit 1
}

# wait_for MINUTES FUNCTION calls the function until it leaves nothing in $awaited.
wait_for() {
  local deadline=$((SECONDS + $1 * 60)) said=
  while true; do
    awaited=
    "$2"
    [[ -n $awaited ]] || return 0
    [[ $awaited == "$said" ]] || echo "Waiting for $awaited"
    said=$awaited
    ((SECONDS < deadline)) || fail "After $1 minutes, the cluster still waits for $awaited"
    sleep 2
  done
}
