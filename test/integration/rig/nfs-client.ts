import assert from "node:assert/strict";
import { MACHINE_ADDRESS, runInVm } from "./qemu";

const SEPARATOR = "\x1e";

/** The lines of an fstab or of /proc/mounts. */
export function parseMounts(text: string) {
  const unescape = (field) => field.replace(/\\([0-7]{3})/g, (_, octal) => String.fromCharCode(parseInt(octal, 8)));
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [source, target, type, options] = line.split(" ").map(unescape);
      return { source, target, type, options: options.split(",") };
    });
}

/**
 * Runs named bash steps in turn in one VM, because a boot is slow. The host names resolve to the machine. Returns each
 * step's status and output, and the NFS mounts that it left.
 */
export async function runNfsClient(machine, { hosts, files, steps }) {
  const names = Object.keys(steps);
  const stepFiles = Object.fromEntries(names.map((name) => [`/steps/${name}`, steps[name]]));
  const script = `echo "${MACHINE_ADDRESS} ${hosts.join(" ")}" >>/etc/hosts
for step in ${names.join(" ")}; do
  bash -euo pipefail "/steps/$step"
  printf '${SEPARATOR}%s${SEPARATOR}%s${SEPARATOR}' $? "$(</proc/mounts)"
done`;
  const { status, output } = await runInVm(machine, { files: { ...files, ...stepFiles }, script });
  assert.equal(status, 0, output);
  const fields = output.split(SEPARATOR);
  return Object.fromEntries(
    names.map((name, index) => {
      const [stepOutput, stepStatus, table] = fields.slice(3 * index);
      const mounts = parseMounts(table).filter(({ type }) => type.startsWith("nfs"));
      return [name, { status: Number(stepStatus), output: stepOutput, mounts }];
    }),
  );
}
