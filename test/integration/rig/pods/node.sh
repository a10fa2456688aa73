#!/usr/bin/env bash
# Runs one node, in namespaces of its own. Its name up to any hyphen is the AKS pool that it belongs to.
set -euo pipefail
readonly name=$1 number=$2 state=$PWD home=$PWD/nodes/$1
# shellcheck source=test/integration/rig/pods/isolation.sh
source "${0%/*}/isolation.sh"

start() { "$@" &>"$state/logs/$name-$1.log" & }

# What a hostPath or `nsenter --target=1` writes never reaches the machine, except in the rig's own folder.
enter_throwaway_root() {
  local root=/run/root
  mount --types tmpfs tmpfs /run
  mkdir /run/{upper,work} $root
  mount --types overlay --options lowerdir=/,upperdir=/run/upper,workdir=/run/work overlay $root
  mount --mkdir --bind "$state" "$root$state"
  mount --mkdir --bind --read-only "$TOOLS" "$root$TOOLS"
  mount --rbind /sys $root/sys
  mount --rbind /dev $root/dev
  mount --types proc proc $root/proc
  mkdir $root/.old
  pivot_root $root $root/.old
  cd "$home"
  umount --lazy /.old
  mount_own_sys
  mount --types tmpfs tmpfs /run
  mount --bind lib /var/lib
  mount --bind log /var/log
  echo "nameserver 127.0.0.1" >/etc/resolv.conf
}

# A privileged pod gets every device that containerd sees.
hide_devices() {
  mount --types tmpfs --options mode=755 tmpfs dev
  cp --archive /dev/{null,zero,full,random,urandom,tty,fd,stdin,stdout,stderr} dev/
  mkdir dev/{pts,shm}
  ln --symbolic null dev/kmsg
  ln --symbolic pts/ptmx dev/ptmx
  mount --move dev /dev
  mount --types devpts --options newinstance,ptmxmode=666 devpts /dev/pts
  mount --types tmpfs tmpfs /dev/shm
}

# These settings are machine-wide, so the kubelet and our pods get plain files in their place.
hide_sysctls() {
  local folder
  for folder in kernel vm; do
    # A few cannot be read.
    cp --recursive --no-preserve=mode "/proc/sys/$folder" "sysctl-$folder" 2>/dev/null || true
    mount --bind "sysctl-$folder" "/proc/sys/$folder"
  done
  # As on AKS's Ubuntu 24.04.
  echo 1 >sysctl-kernel/apparmor_restrict_unprivileged_userns
}

# 64 GiB, and eight NUMA nodes that each list the real CPUs, so that the manifests' requests fit as they are.
report_large_capacity() {
  local index folder
  sed 's/^MemTotal:.*/MemTotal: 67108864 kB/' /proc/meminfo >meminfo
  mount --bind meminfo /proc/meminfo
  for index in {0..7}; do
    folder=numa/node$index
    mkdir --parents "$folder/hugepages"
    echo "Node $index MemTotal: 8388608 kB" >"$folder/meminfo"
    echo 10 >"$folder/distance"
    ln --symbolic /sys/devices/system/cpu/cpu[0-9]* "$folder"
  done
  mount --bind numa /sys/devices/system/node
}

start_containerd() {
  local archive
  cat >cni/pods.conflist <<EOF
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{"type": "bridge", "bridge": "cni0", "isDefaultGateway": true,
  "hairpinMode": true, "ipam": {"type": "host-local", "subnet": "10.244.$number.0/24"}}]}
EOF
  cat >containerd.toml <<EOF
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt", $(printf '"io.containerd.snapshotter.v1.%s", ' aufs btrfs zfs devmapper)]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "rig.invalid/pause:1"
restrict_oom_score_adj = true
disable_apparmor = true
cni = { bin_dir = "$TOOLS/rig/debian/usr/lib/cni", conf_dir = "$home/cni" }
EOF
  start containerd --config containerd.toml
  until ctr version &>/dev/null; do sleep 0.2; done
  for archive in "$state"/images/*.tar; do ctr --namespace k8s.io images import - <"$archive"; done
}

start_kubelet() {
  cat >kubelet.yaml <<EOF
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
address: 10.250.0.$number
authentication: { anonymous: { enabled: true }, webhook: { enabled: false } }
authorization: { mode: AlwaysAllow }
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
failCgroupV1: false
failSwapOn: false
oomScoreAdj: 0
clusterDNS: [10.250.0.1]
clusterDomain: cluster.local
resolvConf: /dev/null
volumePluginDir: $home/plugins
syncFrequency: 10s
imageGCHighThresholdPercent: 100
evictionHard: { memory.available: 1Mi }
localStorageCapacityIsolation: false
EOF
  start kubelet --config=kubelet.yaml --kubeconfig="$KUBECONFIG" --node-ip="10.250.0.$number" \
    --node-labels="kubernetes.azure.com/agentpool=${name%-*}"
  # Any other size of the connection table would be written to a machine-wide sysctl.
  start kube-proxy --kubeconfig="$KUBECONFIG" --proxy-mode=nftables --nodeport-addresses=primary \
    --cluster-cidr=10.244.0.0/16 --conntrack-max-per-core=0 --oom-score-adj=0
}

mkdir --parents "$home"/{lib,log,cni,dev}
# /proc is still the control plane's, so this is the id by which it can enter the node.
read -r pid _ </proc/self/stat
echo "$pid" >"$home/pid"
hostname "$name"
enter_throwaway_root
hide_devices
hide_sysctls
report_large_capacity
mount --make-rshared /
echo 1 >/proc/sys/net/ipv4/ip_forward
echo 1 >/proc/sys/net/bridge/bridge-nf-call-iptables
start_containerd
start_kubelet
wait
