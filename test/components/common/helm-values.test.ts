import * as pulumi from "@pulumi/pulumi";
import { RandomPassword } from "@pulumi/random/randomPassword";
import assert from "node:assert/strict";
import { ClickHouseOperator, SlurmPlatform, Soperator } from "../../../components";
import { mergeValues } from "../../../components/common/helm-values";
import { UNKNOWN } from "../../../policies/engine/field";
import { markSecret } from "../../../programs/offline/values";
import { record } from "../../support/record";
import { SMALL } from "../../support/stacks";

const INSTALLERS = {
  Soperator: (values) => new Soperator("soperator", { values }),
  SlurmPlatform: (values) => new SlurmPlatform("platform", { ...SMALL, operators: { soperator: { values } } }),
};

const unknown = () => new pulumi.StackReference("other").getOutput("value");

for (const [component, install] of Object.entries(INSTALLERS)) {
  describe(`Helm values given to ${component}`, () => {
    const releaseWith = async (makeValues) =>
      (await record(() => void install(makeValues()))).one("Release", "soperator");

    const plain = { controllerManager: { replicas: 2, manager: { resources: { limits: { cpu: "2" } } } } };
    const { manager } = plain.controllerManager;
    let expected;
    before(async () => (expected = (await releaseWith(() => plain)).inputs.values));

    it("are merged over the defaults, map by map", () => {
      assert.equal(expected.controllerManager.replicas, 2);
      assert.deepEqual(expected.controllerManager.manager.resources.limits, { cpu: "2", memory: "1Gi" });
      assert.equal(expected.kruise.installOperator, false);
    });

    for (const [form, makeValues] of Object.entries({
      "an Output": () => pulumi.output(plain),
      "a Promise": () => Promise.resolve(plain),
      "a map with an Output": () => ({ controllerManager: pulumi.output(plain.controllerManager) }),
      "a map with Outputs and Promises further down": () => ({
        controllerManager: Promise.resolve({ replicas: pulumi.output(2), manager: pulumi.output(manager) }),
      }),
      "a map with an Output that resolves to nothing": () => ({ ...plain, kruise: pulumi.output(undefined) }),
    })) {
      it(`give the same release when they are ${form}`, async () => {
        assert.deepEqual((await releaseWith(makeValues)).inputs.values, expected);
      });
    }

    it("stay secret where they are secret, and nowhere else", async () => {
      const release = await releaseWith(() => ({ controllerManager: pulumi.secret(plain.controllerManager) }));
      assert.deepEqual(release.inputs.values, {
        ...expected,
        controllerManager: markSecret(expected.controllerManager),
      });
    });

    it("are secret as a whole when they are one secret", async () => {
      assert.deepEqual((await releaseWith(() => pulumi.secret(plain))).inputs.values, markSecret(expected));
    });

    it("make the release depend on the resource that they come from", async () => {
      const { dependencies } = await releaseWith(() => ({
        controllerManager: new RandomPassword("source", { length: 8 }).length.apply((replicas) => ({ replicas })),
      }));
      assert.ok(dependencies.some((urn) => urn.endsWith("::source")));
    });

    it("are unknown in a preview only at the key that is unknown", async () => {
      const release = await releaseWith(() => Promise.resolve({ ...plain, serviceMonitor: unknown() }));
      assert.deepEqual(release.inputs.values, { ...expected, serviceMonitor: UNKNOWN });
    });
  });
}

describe("Helm values", () => {
  it("keep the dependencies of the defaults when they are unknown as a whole", async () => {
    const stack = await record(() => void new ClickHouseOperator("operator", { values: unknown() }));
    assert.ok(stack.one("Release").dependencies.includes(stack.one("v1:Secret").urn));
  });

  it("stay plain when they are plain, with lists and null replacing a default, and undefined leaving it", () => {
    const defaults = { list: [1, 2], removed: { a: 1 }, kept: { a: 1 }, scalar: 1 };
    assert.deepEqual(mergeValues(defaults, { list: [3], removed: null, kept: undefined, scalar: { a: 1 } }), {
      list: [3],
      removed: null,
      kept: { a: 1 },
      scalar: { a: 1 },
    });
  });

  it("are refused when they resolve to something other than a map", async () => {
    await assert.rejects(async () => mergeValues({}, Promise.resolve("replicas: 2")), /Expected a map/);
  });
});
