import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, temporaryFolder } from "../../support/files";
import { tool } from "./environment";

/** The address at which a guest reaches the machine's 127.0.0.1. */
export const MACHINE_ADDRESS = "10.0.2.2";

/** It only keeps a failure from hanging, as a hard NFS mount would. */
const LIMIT_SECONDS = 480;

// The serial ports carry the console, the script's output and its status. The last stty waits until they have drained.
// The output goes through a file, because a process that the script leaves behind would hold a pipe open.
const BOOT = `set -eu
ln -s /proc/self/fd /dev/fd
ln -s fd/0 /dev/stdin
ln -s fd/1 /dev/stdout
ln -s fd/2 /dev/stderr
mount -t cgroup2 none /sys/fs/cgroup
mount -t tmpfs none /run
modprobe --all virtio_net loop ext4
hostname guest
echo "127.0.0.1 localhost guest" >>/etc/hosts
ip link set lo up
ip link set eth0 up
ip address add 10.0.2.15/24 dev eth0
exec 3>/dev/ttyS1 4>/dev/ttyS2
stty raw <&3
stty raw <&4
: >/rig/output
env --ignore-environment PATH="$PATH" HOME=/root LANG=C.UTF-8 bash /rig/script </dev/null &>>/rig/output 3>&- 4>&- &
script=$!
tail --follow --lines=+1 --sleep-interval=0.2 --pid=$script /rig/output >&3 &
status=0
wait $script || status=$?
wait $!
echo $status >&4
stty raw <&3
stty raw <&4
echo b >/proc/sysrq-trigger`;

/** A path among what `.ci/build-vm` builds. */
export function vmPath(path) {
  const folder = join(ROOT, ".tools/vm");
  if (!existsSync(join(folder, "built"))) throw new Error("The VM is not built. Run .ci/install-tools.");
  return join(folder, path);
}

/**
 * Boots Debian on a kernel of its own, runs a bash script as root, and returns its status and both its streams together.
 * The files go by absolute path, and those that start with `#!` are executable. The guest's root file system is in
 * memory, its CPU is emulated, and its network reaches only the machine.
 */
export async function runInVm(machine, { files = {}, script, memoryMiB = 1024, cpus = 1 }) {
  const root = temporaryFolder({ ...files, "/rig/boot": BOOT, "/rig/script": script });
  for (const [path, content] of Object.entries<string | Buffer>(files)) {
    if (content.toString().startsWith("#!")) chmodSync(join(root, path), 0o755);
  }
  const folder = temporaryFolder();
  const disk = join(folder, "files.tar");
  await machine.exec("tar", ["--create", "--file", disk, "--directory", root, "."]);

  const ports = ["console", "output", "status"].map((name) => join(folder, name));
  const qemu = await machine.attempt("timeout", [
    ...[`${LIMIT_SECONDS}`, tool("qemu-system-x86_64")],
    ...["-accel", "tcg", "-m", `${memoryMiB}`, "-smp", `${cpus}`, "-nodefaults", "-no-reboot", "-display", "none"],
    ...["-kernel", vmPath("kernel"), "-initrd", vmPath("initramfs")],
    // The timer check fails by chance when the machine is busy. With random addresses, qemu would translate the
    // same libraries again for each process.
    ...["-append", "console=ttyS0 quiet panic=-1 no_timer_check norandmaps mitigations=off"],
    ...["-drive", `file=${disk},format=raw,if=virtio,readonly=on`],
    ...["-netdev", "user,id=net,ipv6=off", "-device", "virtio-net-pci,netdev=net,romfile="],
    ...ports.flatMap((port) => ["-serial", `file:${port}`]),
  ]);
  const [kernelLog, output, status] = ports.map((port) => (existsSync(port) ? readFileSync(port, "utf8") : ""));
  const report = [qemu.output, kernelLog.slice(-3000), output.slice(-3000)].join("\n");
  assert.match(status, /^\d+\n$/, `The script did not finish, and qemu ended with ${qemu.status}:\n${report}`);
  return { status: Number(status), output };
}
