import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { temporaryFolder } from "../../support/files";
import { READABLE, REFUSED } from "../../support/manifest-forms";
import { tool } from "../rig/environment";

/** With `--local`, kubectl reads the file as `apply` does and prints the objects, without asking a server. */
function kubectlReads(content) {
  const folder = temporaryFolder({ "objects.yaml": content, kubeconfig: "" });
  const { status, stdout, stderr } = spawnSync(
    tool("kubectl"),
    [
      "patch",
      "--local",
      "--filename",
      "objects.yaml",
      "--type",
      "merge",
      "--patch",
      "{}",
      "--output",
      "jsonpath={@}{'\\n'}",
    ],
    { cwd: folder, env: { HOME: folder, KUBECONFIG: join(folder, "kubeconfig") }, encoding: "utf8" },
  );
  const lines = stdout.split("\n").filter(Boolean);
  return { status, stderr, objects: lines.map((line) => JSON.parse(line)) };
}

describe("the real kubectl, on the files that lint is tested with", () => {
  for (const [form, [content, expected]] of Object.entries(READABLE)) {
    it(`reads ${form}`, () => assert.deepEqual(kubectlReads(content), { status: 0, stderr: "", objects: expected }));
  }

  for (const [form, [content]] of Object.entries(REFUSED)) {
    it(`refuses ${form}`, () => {
      const { status, stderr, objects } = kubectlReads(content);
      // Offline, kubectl still prints an object without an apiVersion, which it could send nowhere.
      if (status === 0)
        assert.deepEqual(
          objects.map(({ apiVersion }) => apiVersion),
          [undefined],
        );
      else assert.match(stderr, /objects\.yaml|is missing in/);
    });
  }
});
