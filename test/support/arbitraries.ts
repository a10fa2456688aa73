import fc from "fast-check";
import { normalPath } from "../../components/util/posix";

/** The same cases on every run. Set TEST_SEED to try others. */
export const SEEDED = { seed: Number(process.env.TEST_SEED ?? 20_261_225), numRuns: 300 };

export function simpleName(maxLength) {
  return fc
    .stringMatching(/^[a-z][a-z0-9]{0,9}(-[a-z0-9]{1,9}){0,5}$/, { size: "medium" })
    .filter((name) => name.length <= maxLength);
}

/** Folder names made of what fstab, a shell or systemd treats specially. */
const folder = fc
  .array(fc.constantFrom("a", "b", "7", " ", "\t", "\\", "\\040", "#", ",", "-", "'", '"', "$", "%", "é", "数"), {
    minLength: 1,
    maxLength: 4,
  })
  .map((parts) => parts.join(""));

const absolutePath = fc.array(folder, { minLength: 1, maxLength: 3 }).map((folders) => `/${folders.join("/")}`);

export const mounts = fc.uniqueArray(
  fc.record({
    server: fc.constantFrom("acct.file.core.windows.net", "10.20.0.4"),
    exportPath: absolutePath,
    mountPath: absolutePath,
    options: fc.subarray(["vers=4", "hard", "nconnect=4", "actimeo=30"]),
    readOnly: fc.boolean(),
  }),
  { selector: ({ mountPath }) => normalPath(mountPath), minLength: 1, maxLength: 8 },
);
