import assert from "node:assert/strict";
import { allows, slurmPod } from "../../support/network-policy";
import { recordPlatform } from "../../support/record";
import { LARGE } from "../../support/stacks";

const OWN = LARGE.name;
const own = (labels) => ({ namespace: OWN, labels });

describe("the network policies", () => {
  it("let only its clients reach each database, and no job", async () => {
    const stack = await recordPlatform({ ...LARGE, analytics: { replicas: 2, clients: [{ namespace: "bi" }] } });
    const pods = {
      worker: slurmPod(OWN, "nodeset"),
      login: slurmPod(OWN, "login"),
      slurmdbd: slurmPod(OWN, "accounting"),
      impostor: { ...slurmPod(OWN, "accounting"), namespace: "elsewhere" },
      backup: own(stack.inputs("PhysicalBackup").spec.podMetadata.labels),
      sync: own(stack.inputs("Job", "analytics-setup").spec.template.metadata.labels),
      clickhouse: own(stack.inputs("NetworkPolicy", "analytics").spec.podSelector.matchLabels),
      bi: { namespace: "bi", labels: {} },
      mariadbOperator: { namespace: stack.inputs("Release", "mariadb-operator").namespace, labels: {} },
      clickhouseOperator: { namespace: stack.inputs("Release", "clickhouse-operator").namespace, labels: {} },
    };
    const admitted = (policy, port) =>
      Object.keys(pods).filter((name) => allows(stack.inputs("NetworkPolicy", policy), "ingress", pods[name], port));
    assert.deepEqual(admitted("accounting", 3306), ["slurmdbd", "backup", "clickhouse", "mariadbOperator"]);
    assert.deepEqual(admitted("analytics", 8123), ["sync", "clickhouse", "bi", "clickhouseOperator"]);
    assert.deepEqual(admitted("analytics", 9009), ["clickhouse", "clickhouseOperator"]);
    assert.deepEqual(admitted("keeper", 2181), ["clickhouse", "clickhouseOperator"]);
  });
});
