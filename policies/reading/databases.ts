import { parse } from "ini";
import { SOPERATOR } from "../../components/catalog/soperator";
import { isRecord } from "../../components/util/collections";
import { isOlder } from "../../components/util/versions";
import type { Field } from "../engine/field";
import type { Inventory } from "../engine/inventory";
import { Kind } from "../engine/kinds";
import { mayShareNamespace, objectName, type Resource } from "../engine/resource";
import { installationsOf, OPERATORS, versionOf } from "./operators";

/** The kinds that can declare a MariaDB server: a MariaDB, and a SlurmCluster that enables `mariadbOperator`. */
export const MARIADB_KINDS = [Kind.MariaDb, Kind.SlurmCluster];
export const CLICKHOUSE_KINDS = [Kind.ClickHouse, Kind.Keeper];
export const DATABASE_KINDS = [...MARIADB_KINDS, ...CLICKHOUSE_KINDS];

/** The option groups of my.cnf that the server reads. */
const SERVER_SECTIONS = /^(mysqld|mariadb|mariadbd|server|galera)$/;
/** The header of a group for one release series, such as `[mariadb-11.4]`, in which `ini` takes the dot for nesting. */
const VERSIONED_HEADER = /^(\[\w+)-[\d.]+\]/gm;

/** The spec of the MariaDB server that a resource declares, as a list that is empty if it declares none. */
export function mariaDbSpecs({ kind, props }: Resource): Field[] {
  if (kind === Kind.MariaDb) return [props.at("spec")];
  const spec = props.at("spec.slurmNodes.accounting.mariadbOperator");
  return spec.at("enabled").isOn ? [spec] : [];
}

/** Whether mariadb-operator is older than a release, or may be because it is installed outside the input. */
export function operatorMayPredate(release: string, inventory: Inventory): boolean {
  const isInstalledElsewhere = installationsOf(OPERATORS.mariadb, inventory).length === 0;
  return isInstalledElsewhere || isOlder(versionOf(OPERATORS.mariadb, inventory), release);
}

/** The last value of a server option in my.cnf. Case, dashes for underscores and the `loose` prefix are ignored. */
export function myCnfSetting(myCnf: Field, name: string): string | undefined {
  const text = (myCnf.text() ?? "").replace(VERSIONED_HEADER, "$1]");
  const sections = Object.entries(parse(text)).filter(([section]) => SERVER_SECTIONS.test(section));
  const settings = sections.flatMap(([, section]) => (isRecord(section) ? Object.entries(section) : []));
  const [, value] = settings.findLast(([key]) => normalizedOptionName(key) === name) ?? [];
  return typeof value === "string" || typeof value === "boolean" ? String(value) : undefined;
}

function normalizedOptionName(key: string): string {
  return key
    .toLowerCase()
    .replaceAll("-", "_")
    .replace(/^loose_/, "");
}

/** A size in my.cnf, in bytes. Its units are powers of 1024. */
export function myCnfBytes(setting: string): number {
  const [, digits, unit = ""] = /^(\d+)([kmgt]?)$/i.exec(setting) ?? [];
  return Number(digits) * 1024 ** (unit ? "kmgt".indexOf(unit.toLowerCase()) + 1 : 0);
}

export function serverNameOf({ props }: Resource): string | undefined {
  return props.at("spec.mariaDbRef.name").text();
}

/** The resources of a kind that refer to a MariaDB server. */
export function attachedTo(server: Resource, kind: string, inventory: Inventory): Resource[] {
  return inventory.where(kind, serverNameOf, objectName(server)).filter((other) => mayShareNamespace(server, other));
}

/** Whether a MariaDB server holds Slurm's accounting. */
export function servesSlurm(server: Resource, inventory: Inventory): boolean {
  const databases = attachedTo(server, Kind.Database, inventory).map(({ props }) => props.at("spec.name"));
  return [server.props.at("spec.database"), ...databases].some((name) => name.is(SOPERATOR.database));
}

/** The `storageClassName` field of each of a database's persistent volumes, whether or not it is set. */
export function storageClassFields(resource: Resource): Field[] {
  const mariaDbClasses = mariaDbSpecs(resource)
    .map((spec) => spec.at("storage"))
    .filter((storage) => storage.at("ephemeral").isNotOn)
    .map((storage) => {
      const inTemplate = storage.at("volumeClaimTemplate.storageClassName");
      return inTemplate.exists ? inTemplate : storage.at("storageClassName");
    });
  const claimTemplates = resource.props.at("spec.templates.volumeClaimTemplates").items();
  return [...mariaDbClasses, ...claimTemplates.map((template) => template.at("spec.storageClassName"))];
}

/** A MariaDB's inline `myCnf` field. It is undefined if the text is unknown or comes from a ConfigMap. */
export function inlineMyCnf({ props }: Resource): Field | undefined {
  const myCnf = props.at("spec.myCnf");
  return myCnf.isUnknown || (myCnf.isAbsent && props.at("spec.myCnfConfigMapKeyRef").exists) ? undefined : myCnf;
}
