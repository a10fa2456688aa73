#!/usr/bin/env bash
# fake-cards.sh CARDS ACTIVE shows the caller's mount namespace so many InfiniBand cards, with an Ethernet card among them.
set -euo pipefail

add_card() {
  local port=/sys/class/infiniband/mlx5_$1/ports/1
  mkdir --parents "$port"
  echo "$2" >"$port/link_layer"
  echo "$3" >"$port/state"
}

mount --types tmpfs tmpfs /sys/class
add_card 1 Ethernet "4: ACTIVE"
for ((index = 0; index < $1; index++)); do
  if ((index < $2)); then state="4: ACTIVE"; else state="1: DOWN"; fi
  add_card $((index == 0 ? 0 : index + 1)) InfiniBand "$state"
done
