import { counted, figure } from "../../../components/util/prose";
import type { Compute, Summary } from "../summary";
import { Importance, paragraphs, series, type Block, type Table } from "./document";

export function capacityBlocks(summary: Summary): Block[] {
  return [
    ...capacityTables(summary).map((table): Block => ({ kind: "table", importance: Importance.Capacity, ...table })),
    ...remarks(summary).flatMap((remark) => series(Importance.Capacity, [remark])),
    ...paragraphs(countsLine(summary)),
  ];
}

function capacityTables({ pools, workers, quota, shares, databases }: Summary): Omit<Table, "kind" | "importance">[] {
  const figures = ({ nodes, cpus, gpus }: Compute): string[] =>
    [nodes, cpus, gpus].flatMap(({ alwaysOn, max }) => [figure(alwaysOn), figure(max)]);
  const poolRows = (runJobs: boolean): string[][] =>
    pools
      .filter(({ runsJobs }) => runsJobs === runJobs)
      .map((pool) => [pool.name, pool.spot ? `${pool.vmSize} (spot)` : pool.vmSize, ...figures(pool)]);
  return [
    {
      head: ["Pool", "VM size", "Nodes always on", "max", "CPUs", "max", "GPUs", "max"],
      wordColumns: 2,
      rows: pools.length === 0 ? [] : [...poolRows(true), ["All workers", "", ...figures(workers)], ...poolRows(false)],
    },
    {
      head: ["vCPU quota", "At full scale", "During an upgrade"],
      wordColumns: 1,
      rows: quota.map(({ family, vCpus, withSurge }) => [family, figure(vCpus), figure(withSurge)]),
    },
    {
      head: ["Share", "Size (GiB)", "MiB/s", "IOPS"],
      wordColumns: 1,
      rows: shares.map(({ name, sizeGiB, throughputMiBps, iops }) => [
        name,
        ...[sizeGiB, throughputMiBps].map(figure),
        iops === undefined ? "" : figure(iops),
      ]),
    },
    {
      head: ["Database", "Engine", "Servers", "Memory", "Disk"],
      wordColumns: 2,
      rows: databases.map(({ name, engine, servers, memory, disk }) => [name, engine, figure(servers), memory, disk]),
    },
  ].filter(({ rows }) => rows.length > 0);
}

function countsLine({ resourceCounts: counts }: Summary): string {
  const kinds =
    `${counts.azure} in Azure, ${counts.kubernetes} in Kubernetes, ` +
    `${counted(counts.helmReleases, "Helm release")}, ${counted(counts.other, "other")}`;
  return `Resources: ${kinds}. Protected from deletion: ${counts.protected}.`;
}

function remarks({ unencryptedMounts, registrations }: Summary): string[] {
  const line = (start: string, names: string[]): string[] =>
    names.length > 0 ? [`${start}: ${names.join(", ")}.`] : [];
  return [
    ...line("Mounts without encryption in transit", unencryptedMounts),
    ...line("The subscription must have registered", registrations),
  ];
}
