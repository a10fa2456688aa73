#!/bin/sh
# Fills the jail before Soperator sees it, whose own Job takes the remains of an interrupted fill for a whole jail.
# It erases only what an earlier attempt of its own has left. The image has no bash.
set -eu

jail=/mnt/jail
# The root folder has this mode until a fill ends. A file could not mark it: a fill deletes what is not in the image.
unfinished=1700

# Pulumi shows the termination log as its error.
refuse() {
  echo "$1" | tee /dev/termination-log >&2
  exit 1
}

# Soperator writes Slurm's configuration only into a jail that it has put to use.
is_own_unfinished_fill() {
  [ "$(stat -c %a $jail)" = $unfinished ] && [ ! -e $jail/etc/slurm/custom_slurm.conf ]
}

if [ ! -e $jail/.populated ]; then
  contents=$(find $jail -mindepth 1 -maxdepth 1 ! -name lost+found ! -name '.snapshot*')
  [ -z "$contents" ] || is_own_unfinished_fill ||
    refuse "The jail's share holds files, but no .populated, which a complete fill leaves. Nothing was changed. If it holds a whole jail, create that file. Otherwise empty the share."
  chmod $unfinished $jail
  OVERWRITE=1 /opt/bin/populate_jail_entrypoint.sh
fi
fault=$("${0%/*}/check-jail.sh") || refuse "$fault"
