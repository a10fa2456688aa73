import assert from "node:assert/strict";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { recordPlatform } from "../../support/record";
import { SMALL } from "../../support/stacks";
import { openNamespace } from "../rig/pods/soperator/stack";

const modeOf = (path) => (statSync(path).mode & 0o7777).toString(8);

export function describeJail(lab) {
  describe("the shares and the jail of a new stack", () => {
    let stack, fresh, jail, state;
    const inJail = (path) => join(jail, path);
    const emptyJail = () => readdirSync(jail).forEach((name) => rmSync(inJail(name), { recursive: true }));

    before(async () => {
      stack = await recordPlatform({ ...SMALL, name: "fresh" });
      fresh = await openNamespace(lab.cluster, stack);
      jail = fresh.share("jail");
      state = join(fresh.share("sched"), ".private/fresh");
      await Promise.all(["home", "sched", "shared"].map((share) => fresh.passJob(stack, `setup-${share}`)));
    });

    it("closes the homes' share, makes the shared one sticky, and keeps the controller's folder private", () => {
      const folders = [...["home", "sched", "shared"].map(fresh.share), join(state, "..")];
      assert.deepEqual(folders.map(modeOf), ["755", "755", "1777", "700"]);
      assert.ok(statSync(state).isDirectory());
    });

    it("refuses to fill a share that holds somebody's files", async () => {
      writeFileSync(inJail("thesis"), "results");
      assert.match(await fresh.failJob(stack, "fill-jail"), /^The jail's share holds files, but no \.populated/);
      assert.deepEqual(readdirSync(jail), ["thesis"]);
    });

    it("takes no share for empty that it cannot list", async () => {
      const job = structuredClone(fresh.named(stack, "Job", "fill-jail"));
      const [container] = job.spec.template.spec.containers;
      const failingOnce =
        'printf "#!/bin/sh\\nrm /tmp/find; exit 1" >/tmp/find; chmod +x /tmp/find; PATH=/tmp:$PATH exec "$0"';
      container.command = ["sh", "-c", failingOnce, ...container.command];
      writeFileSync(inJail("thesis"), "results");
      assert.equal((await fresh.runJob(job)).succeeded, false);
      assert.deepEqual(readdirSync(jail), ["thesis"]);
    });

    it("fills the jail from the start after an interruption", async () => {
      emptyJail();
      mkdirSync(inJail("lost+found"));
      await fresh.kubectl("delete", "job", "fill-jail", "--ignore-not-found");
      await lab.cluster.client.apply(fresh.named(stack, "Job", "fill-jail"));
      await fresh.until("the fill to begin", () => existsSync(inJail("usr")));
      await fresh.kubectl("delete", "pod", "--selector=job-name=fill-jail", "--grace-period=1");
      rmdirSync(inJail("lost+found"));

      const { succeeded, output } = await fresh.outcomeOf("fill-jail");
      assert.ok(succeeded, output);
      assert.deepEqual([existsSync(inJail("usr/bin/bash")), modeOf(jail)], [true, "755"]);
    });

    it("leaves a filled jail as it is", async () => {
      writeFileSync(inJail("etc/by-hand"), "kept");
      assert.equal(await fresh.passJob(stack, "fill-jail"), "");
      assert.equal(readFileSync(inJail("etc/by-hand"), "utf8"), "kept");
    });

    it("names what is broken in a jail, and changes nothing", async () => {
      chmodSync(inJail("usr"), 0o700);
      assert.match(await fresh.failJob(stack, "fill-jail"), /^The jail is broken: users cannot enter \/usr\./);
      assert.deepEqual([modeOf(inJail("usr")), existsSync(inJail("etc/by-hand"))], ["700", true]);
    });

    it("never erases a jail in use, even if it looks like an unfinished fill", async () => {
      writeFileSync(inJail("etc/slurm/custom_slurm.conf"), "");
      chmodSync(jail, 0o1700);
      rmSync(inJail(".populated"));
      assert.match(await fresh.failJob(stack, "fill-jail"), /Nothing was changed\./);
      assert.ok(existsSync(inJail("etc/by-hand")));
    });
  });
}
