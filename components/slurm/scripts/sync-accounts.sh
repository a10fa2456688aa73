#!/usr/bin/env bash
# Makes sure that the controller has the accounts that slurmdbd has. It never hears of a change that was made while the
# two were apart, as they are after each change of slurm.conf, until it reloads.
set -euo pipefail
shopt -s inherit_errexit

readonly no_uid=4294967294

# Takes lines of account|user|shares|limits, and keeps of the limits those that we set.
normalize() {
  awk -F '|' '{
    limits = ""
    count = split($4, entries, ",")
    for (i = 1; i <= count; i++) if (entries[i] ~ /^(cpu|gres\/gpu)=[0-9]/) { sub(/\(.*/, "", entries[i]); limits = limits " " entries[i] }
    print $1, $2, ($3 == "parent" ? "2147483647" : $3), limits
  }' | sort
}

in_slurmdbd() {
  local show=(sacctmgr --noheader --parsable2 show associations where "Clusters=$CLUSTER_NAME")
  "${show[@]}" format=Account,User,Share,GrpTRES | normalize
  "${show[@]}" OnlyDefaults format=Account,User | sort
}

in_controller() {
  local associations user who='^ClusterName=\S+ Account=(\S+) UserName=([^( ]*)'
  associations=$(scontrol --oneliner show assoc_mgr flags=assoc)
  sed -nE "s#$who.* SharesRaw[^=]*=([0-9]+).* GrpTRES=(\S*).*#\1|\2|\3|\4#p" <<<"$associations" | normalize
  # After a reload, an account's own association can be marked as a default too.
  sed -nE "/ UserName= /d; s#$who.* DefAssoc=Yes .*#\1|\2#p" <<<"$associations" | sort
  # The controller refuses the jobs of a user whom it did not find when it started, as in a jail that was filled anew.
  sed -nE "s#$who\($no_uid\).*#\2#p" <<<"$associations" | sort --unique | while read -r user; do
    ! getent passwd "$user" >/dev/null || echo "$user has no uid"
  done
}

for attempt in {1..30}; do
  wanted=$(in_slurmdbd)
  known=$(in_controller)
  [[ $known != "$wanted" ]] || exit 0
  # A change that does arrive takes a moment.
  if ((attempt % 10 == 3)); then
    echo "Reloading the controller, which has missed a change of accounts."
    scontrol reconfigure
  fi
  sleep 2
done
echo "The controller's accounts (>) still differ from those of slurmdbd (<):" >&2
diff <(echo "$wanted") <(echo "$known") >&2
