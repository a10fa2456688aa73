#!/usr/bin/env bash
# Brings the jail's users and groups, and Slurm's accounts, in line with the records in a folder. It says what it
# changes, removes only what it made itself, and deletes nobody's files.
# shellcheck disable=SC2317 # The steps are called by name.
set -euo pipefail
shopt -s nullglob inherit_errexit

readonly records=$1 cache_seconds=$2 jail=/mnt/jail mark=azure-slurm
readonly made=$jail/etc/$mark
status=0

in_jail() { chroot "$jail" "$@"; }
slurm() { sacctmgr --immediate --noheader --parsable2 "$@"; }
# sacctmgr gives its reasons on standard output.
change_slurm() { said=$(slurm "$@") || fail "sacctmgr $*: $said"; }
field() { sed -n "s/^$2=//p" "$records/$1"; }
entry() { grep "^${2//./\\.}:" "$jail/etc/$1" || true; }

fail() {
  echo "$1" >&2
  exit 1
}

# The names of one kind that a folder has files for.
names() {
  local file
  for file in "$2/$1"-*; do echo "${file#"$2/$1-"}"; done
}

gone() { comm -23 <(names "$1" "$made" | sort) <(names "$1" "$records" | sort); }

# Takes a step for each name, in the background, so that one failure keeps nobody else from their changes.
each() {
  local name
  for name in $2; do
    "$1" "$name" &
    wait $! || status=1
  done
}

apply_group() {
  local gid existing
  gid=$(field "group-$1" gid) existing=$(entry group "$1" | cut -d: -f3)
  if [[ -z $existing ]]; then
    echo "Adding the group $1."
    in_jail groupadd --gid "$gid" "$1"
  elif [[ $existing != "$gid" ]]; then
    fail "The group $1 has the id $existing, and not $gid. Its files would be left without a group."
  fi
  [[ -e $made/group-$1 ]] || touch "$made/group-$1"
}

apply_user() {
  local user=$1 uid gid home groups has_uid has_gid has_home has_groups
  uid=$(field "user-$1" uid) gid=$(field "user-$1" gid) home=$(field "user-$1" home) groups=$(field "user-$1" groups)
  IFS=: read -r _ _ has_uid has_gid _ has_home _ <<<"$(entry passwd "$user")"
  [[ ${has_uid:-$uid} == "$uid" ]] || fail "The user $user has the id $has_uid, and not $uid. They would lose their files."
  [[ ! -e $jail$home || $(stat --format=%u "$jail$home") == "$uid" ]] ||
    fail "$home does not belong to the id $uid. Give it to $user with chown, or move it away."

  if [[ -z $has_uid ]]; then
    echo "Adding the user $user."
    in_jail useradd --uid "$uid" --gid "$gid" --groups "$groups" --home-dir "$home" --no-create-home --shell /bin/bash \
      --password '*' --no-log-init "$user" 2> >(grep -v 'outside of the UID_MIN' >&2)
  else
    has_groups=$(grep -E "[:,]${user//./\\.}(,[^:]*)?$" "$jail/etc/group" | cut -d: -f1 | LC_ALL=C sort | paste -sd,) || true
    if [[ "$has_gid $has_home $has_groups $(entry shadow "$user" | cut -d: -f8)" != "$gid $home $groups " ]]; then
      echo "Changing the user $user."
      in_jail usermod --gid "$gid" --groups "$groups" --home "$home" --expiredate '' "$user"
    fi
  fi
  [[ -e $made/user-$user ]] || touch "$made/user-$user"
  [[ -e $jail$home ]] || make_home "$home" "$uid:$gid"
  apply_sudo "$user" "$(field "user-$user" sudo)"
  apply_keys "$user" "$uid" "$gid" "$home"
}

# Under another name at first, so that a home is either whole or absent.
make_home() {
  local partial=$jail$1.$mark
  rm -rf "$partial"
  mkdir --parents "$partial"
  cp --recursive --no-target-directory "$jail/etc/skel" "$partial"
  chown --recursive --no-dereference "$2" "$partial"
  chmod 700 "$partial"
  mv --no-target-directory "$partial" "$jail$1"
}

apply_sudo() {
  # sudo skips a file with a dot in its name.
  local file=$jail/etc/sudoers.d/$mark-${1//./+}
  if [[ $2 == true && ! -e $file ]]; then
    echo "Giving $1 sudo."
    install -D --mode=440 <(echo "$1 ALL=(ALL) NOPASSWD: ALL") "$file"
  elif [[ $2 != true && -e $file ]]; then
    echo "Taking sudo from $1."
    rm "$file"
  fi
}

# sshd reads authorized_keys2 too, which leaves authorized_keys to the user. Written as them, since they could lay a link.
apply_keys() {
  local as_user=(chroot "--userspec=$2:$3" "--groups=$3" "$jail") file=$4/.ssh/authorized_keys2 keys
  keys=$(field "user-$1" key)
  [[ $("${as_user[@]}" timeout 10 head --bytes=1M "$file" 2>/dev/null) != "$keys" ]] || return 0
  echo "Setting the keys of $1."
  # shellcheck disable=SC2016
  "${as_user[@]}" sh -c 'umask 077 && mkdir -p "${0%/*}" && rm -f "$0" && cat >"$0"' "$file" <<<"$keys"
}

apply_account() {
  local shares limits wanted
  shares=$(field "account-$1" shares) limits=$(field "account-$1" limits)
  wanted="$shares|$(tr , '\n' <<<"$limits" | sed '/=-1$/d' | paste -sd,)"
  if [[ -z $(slurm show associations where Accounts="$1" format=Account) ]]; then
    echo "Adding the account $1."
    change_slurm add account Name="$1" Organization="$mark"
  fi
  [[ $(slurm show associations where Accounts="$1" format=User,Share,GrpTRES | sed -n 's/^|//p') != "$wanted" ]] || return 0
  echo "Setting the share and limits of $1."
  change_slurm modify account where Names="$1" set FairShare="$shares" GrpTRES="$limits"
}

apply_membership() {
  local user=$1 wanted has account
  IFS=, read -ra wanted <<<"$(field "user-$1" accounts)"
  has=$(slurm show associations where Users="$user" format=Account)
  for account in "${wanted[@]}"; do
    ! grep --quiet --line-regexp --fixed-strings "$account" <<<"$has" || continue
    echo "Adding $user to the account $account."
    change_slurm add user Name="$user" Account="$account"
  done
  if ((${#wanted[@]} == 0)); then
    [[ -z $has || -z $(names account "$records") ]] || leave_slurm "$user"
    return
  fi
  if [[ $(slurm show users where Names="$user" format=DefaultAccount) != "${wanted[0]}" ]]; then
    echo "Making ${wanted[0]} the default account of $user."
    change_slurm modify user where Names="$user" set DefaultAccount="${wanted[0]}"
  fi
  for account in $has; do
    [[ " ${wanted[*]} " != *" $account "* ]] || continue
    echo "Removing $user from the account $account."
    end_jobs --user="$user" --account="$account"
    change_slurm delete user where Names="$user" Accounts="$account"
  done
}

# Slurm keeps an association for as long as it has a job.
end_jobs() {
  scancel --cron "$@" 2>/dev/null || scancel "$@"
  for _ in {1..200}; do
    [[ -n $(squeue --noheader "$@") ]] || return 0
    sleep 1
  done
}

leave_slurm() {
  end_jobs --user="$1"
  [[ -z $(slurm show associations where Users="$1" format=User) ]] || change_slurm delete user where Names="$1"
}

# sshd lets nobody in who has expired or does not exist, whatever keys they have.
remove_user() {
  echo "Removing the user $1."
  apply_sudo "$1" false
  if [[ -n $(entry passwd "$1") ]]; then
    in_jail usermod --expiredate 1 "$1"
    leave_slurm "$1"
    in_jail userdel --force "$1"
  fi
  rm "$made/user-$1"
}

remove_group() {
  echo "Removing the group $1."
  [[ -z $(entry group "$1") ]] || in_jail groupdel --force "$1"
  rm "$made/group-$1"
}

remove_account() {
  [[ ! -e $records/account-$1 ]] || return 0
  echo "Removing the account $1."
  end_jobs --account="$1"
  change_slurm delete account where Names="$1"
}

# While the jail is being refreshed, the controller is down.
scontrol ping | grep --quiet 'is UP' || fail "The controller is down, so the jail may not be whole."
mkdir --parents "$made"
exec {lock}>>"$made/lock"
flock "$lock"
users_before=$(<"$jail/etc/passwd")

each remove_user "$(gone user)"
each remove_group "$(gone group)"
each apply_group "$(names group "$records")"
each apply_user "$(names user "$records")"
# Slurm looks a user up when it is told of them, through its own cache of the jail.
[[ $(<"$jail/etc/passwd") == "$users_before" ]] || sleep "$cache_seconds"
each apply_account "$(names account "$records")"
each apply_membership "$(comm -12 <(names user "$made" | sort) <(names user "$records" | sort))"
each remove_account "$(slurm show accounts where Organizations=$mark format=Account)"
[[ -z $(names account "$records") ]] || "${0%/*}/sync-accounts.sh"
exit $status
