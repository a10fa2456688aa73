#!/bin/sh
# Says what keeps users from working in the jail, and then fails. It also runs in an image that has no bash.
set -eu

jail=/mnt/jail

broken() {
  echo "The jail is broken: $1 Nothing in it was changed. See \"Repairing the jail\" in docs/administrators/troubleshooting.md."
  exit 1
}

[ -e $jail/.populated ] || broken "it has no file .populated, which a complete fill leaves."
case $(stat -c '%u %A' $jail) in
  "0 d"????-x?-x) ;;
  *) broken "its root folder is $(stat -c '%A and belongs to the id %u' $jail), and sshd needs root's drwxr-xr-x." ;;
esac
for folder in etc usr var; do
  case $(stat -c %A $jail/$folder 2>/dev/null) in
    d????????x) ;;
    *) broken "users cannot enter /$folder." ;;
  esac
done
said=$(chroot $jail /usr/sbin/chroot --userspec=65534:65534 / /bin/sh -c '/bin/bash -c "id -un"' 2>&1) ||
  broken "a user cannot start a shell in it ($said)."
