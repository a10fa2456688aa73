import { cpSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { stringify } from "yaml";
import { OPERATORS } from "../../../components/catalog/operators";
import { setting, upstream } from "../../integration/rig/environment";
import { temporaryFolder } from "../../support/files";

const FOR_ABSENT_HARDWARE = [OPERATORS.featureDiscovery, OPERATORS.gpu, OPERATORS.network];

/** A folder with the charts of CHARTS_DIR, and charts without pods in place of those for GPUs and InfiniBand. */
export function chartsForTheRig() {
  const emptyCharts = FOR_ABSENT_HARDWARE.map(({ chart: { name, version } }) => [
    `${name}/Chart.yaml`,
    stringify({ apiVersion: "v2", name, version }),
  ]);
  const folder = temporaryFolder({
    ...Object.fromEntries(emptyCharts),
    [`${OPERATORS.network.chart.name}/crds/policy.yaml`]: readFileSync(
      upstream("crds/mellanox.com_nicclusterpolicies.yaml"),
    ),
  });
  const given = resolve(setting("CHARTS_DIR"));
  const isReal = (path) => !FOR_ABSENT_HARDWARE.some(({ chart }) => path === join(given, chart.name));
  cpSync(given, folder, { recursive: true, dereference: true, filter: isReal });
  return folder;
}
