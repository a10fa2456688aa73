// Recognizes the databases that have no volume claim, and so lose their data with their pod.
import { valueAt } from "../../../util/paths";
import { asList, inputsOfKind } from "../inputs";
import type { Declared } from "../row";

export function isNodeLocalMariaDb(inputs: unknown): boolean {
  return valueAt(inputs, "spec.storage.ephemeral") === true;
}

export function isNodeLocalClickHouse(inputs: unknown): boolean {
  const pods = asList(valueAt(inputs, "spec.templates.podTemplates"));
  const volumes = pods.flatMap((pod) => asList(valueAt(pod, "spec.volumes")));
  const outlivesPod = (volume: unknown): boolean =>
    Boolean(valueAt(volume, "persistentVolumeClaim") ?? valueAt(volume, "hostPath"));
  return asList(valueAt(inputs, "spec.templates.volumeClaimTemplates")).length === 0 && !volumes.some(outlivesPod);
}

/** The node selector of each such database in a plan. */
export function nodeLocalSelectors(resources: readonly Declared[]): unknown[] {
  const mariaDbs = inputsOfKind(resources, "k8s.mariadb.com/MariaDB").filter(isNodeLocalMariaDb);
  const clickHousePods = inputsOfKind(resources, "clickhouse.altinity.com/ClickHouseInstallation")
    .filter(isNodeLocalClickHouse)
    .flatMap((installation) => asList(valueAt(installation, "spec.templates.podTemplates")));
  return [...mariaDbs, ...clickHousePods].map((server) => valueAt(server, "spec.nodeSelector"));
}
