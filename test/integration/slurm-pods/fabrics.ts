import assert from "node:assert/strict";
import { stackWith } from "./lab";

export function describeFabrics(lab) {
  describe("the keep-fabrics Job", () => {
    const threeNodes = (...flags) =>
      lab.attempt("controller-0", 'sbatch --test-only --partition=gpu --nodes=3 --wrap=true "$@"', ...flags);
    after(() => lab.reload(lab.stack));

    it("waits for the file, has the running controller load it, and so keeps a job on one fabric", async () => {
      const stack = await stackWith({ partitions: { gpu: { nodeSets: ["gpu", "mpi"] } } });
      await lab.reload(stack, (text) => text.replace(/^SwitchName=[^]*/, "SwitchName=all Nodes=gpu-[0-1],mpi-0\n"));
      assert.match((await threeNodes()).output, /on nodes gpu-\[0-1\],mpi-0 /);
      assert.match(await lab.failJob(stack, "keep-fabrics"), /has not yet written this topology\.conf/);

      lab.operator.configure(stack);
      await lab.passJob(stack, "keep-fabrics");
      assert.match((await threeNodes()).output, /configuration is not available/);
      assert.match((await threeNodes("--spread-job")).output, /on nodes gpu-\[0-1\],mpi-0 /);
    });
  });
}
