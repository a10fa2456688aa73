#!/usr/bin/env bash
# A double that only the jail has. It lists the GPUs that the caller may open, or the first ANSWERING_GPUS of them.
shopt -s nullglob

[[ $1 != nvlink ]] || exec echo "Link 0: ${NVLINK:-26.562 GB/s}"
for device in /dev/nvidia[0-9]; do
  if [[ -r $device ]] && ((${device: -1} < ${ANSWERING_GPUS:-8})); then echo "GPU-${device: -1}"; else echo "[Unknown Error]"; fi
done
