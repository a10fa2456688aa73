#!/bin/bash
# A double of each command that would reach Azure, CycleCloud, a package source or a file server, by the name under
# which it is called. Each call is noted in /run/vm/calls. A line "N text" in /run/vm/faults makes the next N calls that
# contain the text fail; "hang text" makes them hang.
set -euo pipefail
readonly STATE=/run/vm SERVER=/opt/cycle_server IMPORT=/opt/cycle_server/config/data/account_data.json
readonly PROPERTIES=$SERVER/config/cycle_server.properties
call="${0##*/} $*"
echo "$call" >>$STATE/calls

while read -r times text; do
  [[ $call == *"$text"* ]] || continue
  [[ $times != hang ]] || exec /bin/sleep 600
  if (($(grep -cF -- "$text" $STATE/calls) <= times)); then
    # As careless as a real program might be.
    echo "refused: $call" >&2
    exit 1
  fi
done <$STATE/faults

provide() {
  ln -sf $STATE/double "$1"
}

case $call in
"apt-get "*cyclecloud8=*)
  version=${call##*cyclecloud8=}
  echo "hold ok installed ${version%\*}1234" >$STATE/package
  id cycle_server &>/dev/null || /usr/sbin/useradd --system cycle_server
  mkdir -p $SERVER/config/data
  [[ -e $PROPERTIES ]] || printf 'webServerMaxHeapSize=4096M\nwebServerEnableHttps=false' >$PROPERTIES
  provide $SERVER/cycle_server
  ;;
"apt-get "*nfs-common) provide $STATE/bin/mount.nfs ;;
"apt-get "*aznfs) provide $STATE/bin/mount.aznfs ;;
# The tools survive a kernel upgrade, but the module does not. DKMS builds none without the kernel's headers.
"apt-get "*amlfs-lustre-client-*)
  provide $STATE/bin/mount.lustre
  [[ $call == *-dkms-* && $call != *" linux-headers-$(uname -r) "* ]] || touch $STATE/lustre.ko
  ;;
"modinfo lustre") [[ -e $STATE/lustre.ko ]] ;;
"apt-cache pkgnames "*) printf 'amlfs-lustre-client-%s\n' 2.15.7 dkms-2.17.0 2.17.0 dkms-2.16.1 2.16.1 | grep "^$2" ;;
"apt-cache madison "*client-2.1[56]*) echo "$2 | $(uname -r) | source" ;;
"dpkg-query "*) cat $STATE/package ;;
"unzip "*) install -D /dev/null "${*: -1}/installer/install.py" ;;
"python3 install.py "*) cp $STATE/package $STATE/cli ;;
"az login "*) install -D /dev/null "$AZURE_CONFIG_DIR/token" ;;
"az keyvault secret show "*)
  [[ -e $AZURE_CONFIG_DIR/token ]]
  jq --raw-input --slurp . "$STATE/vault/$7"
  ;;
# Microsoft documents that this asks for a domain name, and that the server generates a self-signed certificate without one.
"cycle_server keystore create_request "*) read -r _ ;;
"cycle_server start --wait")
  sed -n 's/^webServerEnableHttps=//p' $PROPERTIES | tail -n 1 >$STATE/https
  sed -n 's/^webServerMaxHeapSize=//p' $PROPERTIES | tail -n 1 >$STATE/heap
  ;;
"cycle_server execute "*) [[ ! -e $STATE/account.json ]] || echo 'Name = "azure-storage"' ;;
"curl "*/ui/metadata) grep -qsx true $STATE/https && printf 200 ;;
"cyclecloud --version") cat $STATE/cli ;;
"cyclecloud initialize "*)
  [[ ${*: -1} == "--password=$(jq --raw-output '.[1].RawPassword' $STATE/database.json)" ]]
  install -D <(echo "${*: -1}") "$HOME/.cycle/config.ini"
  ;;
"cyclecloud account show azure") [[ ! -e $STATE/account.json ]] || echo "Credentials: azure" ;;
"cyclecloud account create "*) [[ -e $HOME/.cycle/config.ini && ! -e $STATE/account.json ]] &&
  jq . "$4" >$STATE/account.json ;;
# Time passes: for whoever waits for the bootstrap, until it ends; for the bootstrap, until the server has imported.
"sleep "*)
  if [[ ! -v AZURE_CONFIG_DIR ]]; then
    flock /run/cc-bootstrap.lock true
  elif [[ -e $IMPORT ]] && ! grep -q import $STATE/faults; then
    setpriv --reuid cycle_server jq . $IMPORT >$STATE/database.json
    mv $IMPORT $IMPORT.imported
  fi
  /bin/sleep 0.02
  ;;
"timeout --kill-after=30 "*)
  [[ $(<$STATE/impatient) != "${*: -1}" ]] || exec /usr/bin/timeout 1 "${@:3}"
  exec /usr/bin/timeout "$@"
  ;;
"timeout "*) exec /usr/bin/timeout "$@" ;;
"mount --target "*)
  type=$(/usr/bin/findmnt --fstab --noheadings --output FSTYPE --mountpoint "$2")
  [[ $type != lustre || -e $STATE/lustre.ko ]]
  exec /usr/bin/mount -t tmpfs server:/share "$2"
  ;;
esac
