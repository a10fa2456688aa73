#!/usr/bin/env bash
# Soperator has a plugin that moves each task into the jail. Here slurmd itself moves, and still finds it at /mnt/jail.
set -euo pipefail

[[ ${1:-} == unshared ]] || exec unshare --mount "$0" unshared
mount --mkdir --rbind /mnt/jail /mnt/root
mount --mkdir --rbind /mnt/jail /mnt/root/mnt/jail
mkdir --parents /run/slurmd
# Linux denies user namespaces to a process under chroot, which a test can ask for.
[[ ! -e /run/deny-user-namespaces ]] || exec chroot /mnt/root slurmd -D -b
cd /mnt/root
pivot_root . .
umount --lazy .
cd /
# With -b it reports a new boot, without which Slurm waits on for a node that it has powered up.
exec slurmd -D -b
