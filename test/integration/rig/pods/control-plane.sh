#!/usr/bin/env bash
# Starts the control plane, DNS and the nodes, inside the namespaces that launch.sh has made.
set -euo pipefail
readonly here=${0%/*} address=10.250.0.1
# shellcheck source=test/integration/rig/pods/isolation.sh
source "$here/isolation.sh"

start() { "$@" &>"logs/$1.log" </dev/null & }

# There is no default route, so nothing can leave.
set_up_network() {
  hostname control-plane
  echo "nameserver 127.0.0.1" >resolv.conf
  mount --bind resolv.conf /etc/resolv.conf
  ip link set lo up
  ip link add lan type bridge
  ip address add "$address/24" dev lan
  ip link set lan up
  echo 1 >/proc/sys/net/ipv4/ip_forward
  echo 0 >/proc/sys/net/bridge/bridge-nf-call-iptables
}

write_credentials() {
  local token
  token=$(openssl rand -hex 16)
  echo "$token,tests,tests,system:masters" >tokens.csv
  openssl ecparam -name prime256v1 -genkey -noout -out accounts.key
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=rig -keyout tls.key \
    -out tls.crt -addext "subjectAltName=IP:$address,IP:10.96.0.1,DNS:kubernetes.default.svc"
  kubectl config set-cluster rig --server="https://$address:6443" --certificate-authority=tls.crt --embed-certs
  kubectl config set-credentials tests --token="$token"
  kubectl config set-context rig --cluster=rig --user=tests
  kubectl config use-context rig
}

start_api_server() {
  start etcd --data-dir=/run/etcd --listen-peer-urls=http://127.0.0.1:2380 \
    --{listen,advertise}-client-urls=http://127.0.0.1:2379
  start kube-apiserver --etcd-servers=http://127.0.0.1:2379 --{bind,advertise}-address=$address \
    --tls-cert-file=tls.crt --tls-private-key-file=tls.key --token-auth-file=tokens.csv --authorization-mode=RBAC \
    --service-account-{key,signing-key}-file=accounts.key --service-account-issuer=https://kubernetes.default.svc \
    --service-cluster-ip-range=10.96.0.0/16 --allow-privileged --kubelet-preferred-address-types=InternalIP \
    --enable-aggregator-routing
  until kubectl get --raw /readyz &>/dev/null; do sleep 0.5; done
}

start_controllers() {
  local common=(--kubeconfig="$KUBECONFIG" --leader-elect=false --secure-port=0)
  start kube-controller-manager "${common[@]}" --service-account-private-key-file=accounts.key --root-ca-file=tls.crt \
    --flex-volume-plugin-dir="$PWD/plugins" --pvclaimbinder-sync-period=1s
  start kube-scheduler "${common[@]}"
  # It knows the cluster's own names, and forwards nothing. The acceptance Job's pod has no name in DNS, but Debian's
  # slurmctld retries a failed lookup of srun's host for ten seconds, and answers nobody meanwhile. So it gets an
  # address at which no srun listens.
  cat >Corefile <<EOF
.:53 {
  bind $address 127.0.0.1
  template IN A {
    match ^acceptance-[a-z0-9]+[.]$
    answer "{{ .Name }} 5 IN A 127.0.0.1"
    fallthrough
  }
  kubernetes cluster.local in-addr.arpa {
    kubeconfig $KUBECONFIG rig
    pods insecure
    ttl 5
  }
}
EOF
  start coredns -conf Corefile
  # The tests' way in, since a socket in the file system needs no network.
  start kubectl proxy --unix-socket=api.sock --disable-filter
}

start_node() {
  local name=$1 number=$2
  ip netns add "$name"
  ip link add "node$number" type veth peer name eth0 netns "$name"
  ip link set "node$number" master lan up
  ip -netns "$name" link set lo up
  ip -netns "$name" address add "10.250.0.$number/24" dev eth0
  ip -netns "$name" link set eth0 up
  ip -netns "$name" route add default via $address
  ip route add "10.244.$number.0/24" via "10.250.0.$number"
  (
    enter_child_cgroup "node-$name"
    exec nsenter --net="/run/netns/$name" unshare --mount --uts --ipc --cgroup --pid --fork \
      bash "$here/node.sh" "$name" "$number"
  ) &>"logs/$name.log" </dev/null &
}

mkdir logs
mount_own_sys
mount --types tmpfs tmpfs /run
set_up_network
write_credentials
start_api_server
start_controllers
number=1
for name in "$@"; do start_node "$name" $((++number)); done
# The first node's kube-proxy also serves whatever runs here.
ip route add 10.96.0.0/16 via 10.250.0.2
touch started
exec cat
