// The wording that all report formats share. Nothing here is escaped yet.
import { abridge } from "../../../components/util/text";
import { nameInUrn } from "../../offline/values";
import { ExitStatus, exitStatusOf, type Finding, type GatedChange, type Report } from "../report";
import type { Compute, Summary } from "../summary";

export const OFFLINE_NOTE = "Nothing was contacted; ids and generated names are simulated.";

export interface TextTable {
  readonly head: string[];
  /** The first columns hold words and go to the left; the others hold figures. */
  readonly wordColumns: number;
  readonly rows: string[][];
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${figure(count)} ${count === 1 ? noun : plural}`;
}

export function verdict(report: Report): string {
  const { errors, findings, waived, changes } = report;
  const mandatory = findings.filter(({ level }) => level === "mandatory").length;
  const headline = {
    [ExitStatus.Fine]: "Passed",
    [ExitStatus.Blocked]: "Blocked",
    [ExitStatus.BadInput]: "Bad input",
    [ExitStatus.InternalError]: "Internal error",
  }[exitStatusOf(report)];
  const parts: [count: number, noun: string, plural?: string][] = [
    [errors.length, "error"],
    [changes?.filter(({ blocked }) => blocked).length ?? 0, "blocked change"],
    [mandatory, "mandatory finding"],
    [findings.length - mandatory, "advisory", "advisories"],
    [waived.length, "waived finding"],
  ];
  const details = parts.filter(([count]) => count > 0).map((part) => counted(...part));
  return `${headline}: ${details.join(", ") || "no findings"}.`;
}

/** A resource as a person knows it, such as `FileShare platform-storage-home`. */
export function shortName(id: string): string {
  return id.startsWith("urn:pulumi:") ? `${id.split("::")[2]?.split(":").at(-1) ?? ""} ${nameInUrn(id)}` : id;
}

export function placeOf({ file, line, resource, path }: Finding): string {
  const isOfStack = resource.includes("::pulumi:pulumi:Stack::");
  return [file && `${file}:${line ?? 1}`, !isOfStack && shortName(resource), path].filter(Boolean).join("  ");
}

export function valuesOf(change: GatedChange): string {
  const show = (value: unknown): string => (value === null ? "(none)" : abridge(JSON.stringify(value)));
  return change.path === "" ? "" : `${change.path}: ${show(change.old)} -> ${show(change.new)}`;
}

export function adviceOn({ reason, fix, blocked, rule = "", waiver }: GatedChange): string {
  const standing = waiver
    ? `Waived until ${waiver.expires}: ${waiver.reason}`
    : blocked
      ? `To go ahead, waive ${rule}.`
      : "";
  return [reason, fix, standing].filter(Boolean).join(" ");
}

export function capacityTables({ pools, workers, quota, shares, databases }: Summary): TextTable[] {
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

export function countsLine({ resourceCounts: counts }: Summary): string {
  const kinds =
    `${counts.azure} in Azure, ${counts.kubernetes} in Kubernetes, ` +
    `${counts.helmReleases} Helm releases, ${counts.other} others`;
  return `Resources: ${kinds}. Protected from deletion: ${counts.protected}.`;
}

export function remarks({ unencryptedMounts, registrations }: Summary): string[] {
  const line = (start: string, names: string[]): string[] =>
    names.length > 0 ? [`${start}: ${names.join(", ")}.`] : [];
  return [
    ...line("Mounts without encryption in transit", unencryptedMounts),
    ...line("The subscription must have registered", registrations),
  ];
}

export function checkedLine({ checked }: Report): string {
  return checked ? `Checked ${counted(checked.objects, "object")} in ${counted(checked.files, "file")}.` : "";
}

function figure(number: number): string {
  return number.toLocaleString("en-US");
}
