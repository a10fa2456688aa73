import assert from "node:assert/strict";
import { Field } from "../../../policies/engine/field";
import { compare } from "../../../programs/offline/changes/compare";
import { mandatoryFindings } from "../../support/policies";
import { recordPlatform } from "../../support/record";
import { EVERYTHING, MIRROR, OWN, SMALL } from "../../support/stacks";

function imagesIn({ resources }) {
  const fields = resources.flatMap(({ inputs }) => new Field(inputs).leaves());
  return fields
    .filter(({ key, raw }) => /^(image|repository|imagePrefix)$/.test(key) && raw !== "doca-driver")
    .map(({ raw }) => raw);
}

describe("a platform with a mirror", () => {
  it("pulls every chart and image from the mirror, under its upstream path", async () => {
    const stack = await recordPlatform({ ...EVERYTHING, mirror: MIRROR });
    const images = imagesIn(stack);
    assert.deepEqual(
      images.filter((image) => !image.startsWith(`${MIRROR.images}/`)),
      [],
    );
    for (const path of [
      "library/mariadb:",
      "clickhouse/clickhouse-server:",
      "soperator/sssd",
      "azure-cli:",
      "nvidia/mellanox",
    ])
      assert.ok(
        images.some((image) => image.startsWith(`${MIRROR.images}/${path}`)),
        path,
      );
    assert.ok(stack.all("Release").every(({ inputs }) => inputs.chart.startsWith(`${MIRROR.charts}/`)));
    assert.deepEqual(mandatoryFindings(stack), []);
  });

  it("lets one operator use another repository and registry", async () => {
    const kruise = { repository: "https://charts.example.org", registry: "other.example.org:5000" };
    const { repositoryOpts, values } = (
      await recordPlatform({ ...SMALL, mirror: MIRROR, operators: { kruise } })
    ).inputs("Release", "kruise");
    assert.deepEqual(
      [repositoryOpts.repo, values.manager.image.repository],
      [kruise.repository, `${kruise.registry}/openkruise/kruise-manager`],
    );
  });

  it("grants the nodes permission to pull before the first pod starts", async () => {
    const stack = await recordPlatform({ ...SMALL, mirror: { ...MIRROR, registryId: OWN.registry } });
    const grant = stack.one("RoleAssignment", "registry");
    assert.match(`${grant.inputs.principalId} ${grant.inputs.scope}`, /^[\da-f-]{36} .*registries\/mirror$/);
    assert.ok(stack.awaitedBy(stack.one("Release", "cert-manager")).has(grant));
  });

  it("restarts a running cluster's pods when the mirror is added, and loses nothing", async () => {
    const before = await recordPlatform(SMALL);
    const after = await recordPlatform({ ...SMALL, mirror: MIRROR });
    const impacts = compare(before.resources, after.resources).map(({ impact }) => impact);
    assert.deepEqual([...new Set(impacts)], ["interrupts", "safe"]);
  });
});
