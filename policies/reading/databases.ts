import { SOPERATOR } from "../../components/catalog/soperator";
import { isOlder } from "../../components/util/versions";
import type { Field } from "../engine/field";
import type { Inventory } from "../engine/inventory";
import { Kind } from "../engine/kinds";
import { namespaceOf, objectName, type Resource } from "../engine/resource";
import { installationsOf, OPERATORS, versionOf } from "./operators";

/** The kinds that can declare a MariaDB server: a MariaDB, and a SlurmCluster that enables `mariadbOperator`. */
export const MARIADB_KINDS = [Kind.MariaDb, Kind.SlurmCluster];
export const CLICKHOUSE_KINDS = [Kind.ClickHouse, Kind.Keeper];
export const DATABASE_KINDS = [...MARIADB_KINDS, ...CLICKHOUSE_KINDS];

export const MARIADB_GROUP = "k8s.mariadb.com";

/** The kinds of mariadb-operator that no component declares, and that `Kind` therefore lacks. */
export const OtherKind = {
  Connection: `${MARIADB_GROUP}/Connection`,
  PointInTimeRecovery: `${MARIADB_GROUP}/PointInTimeRecovery`,
  Restore: `${MARIADB_GROUP}/Restore`,
  SqlJob: `${MARIADB_GROUP}/SqlJob`,
} as const;

export const OPERATOR_KINDS = [
  Kind.MariaDb,
  Kind.Database,
  Kind.User,
  Kind.Grant,
  Kind.Backup,
  Kind.PhysicalBackup,
  ...Object.values(OtherKind),
];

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

function serverNameOf({ props }: Resource): string | undefined {
  const reference = props.at("spec.mariaDbRef");
  return reference.at("kind").is("ExternalMariaDB") ? undefined : reference.at("name").text();
}

function serverNamespaceOf(resource: Resource): string | undefined {
  return resource.props.at("spec.mariaDbRef.namespace").text(namespaceOf(resource));
}

/** The MariaDB that an object refers to, if the input has it. */
export function serverOf(resource: Resource, inventory: Inventory): Resource | undefined {
  return inventory.named(Kind.MariaDb, serverNameOf(resource), serverNamespaceOf(resource));
}

type Lookup = (origin: Resource, kind: string, inventory: Inventory, key?: string) => readonly Resource[];

/**
 * Makes an indexed search among the objects that refer to one server, for those with a key. Its origin is that server,
 * or another object that refers to it. A missing namespace matches any other.
 */
export function lookupBy(keyOf: (resource: Resource) => string | undefined): Lookup {
  const anywhere = (other: Resource): string => JSON.stringify([serverNameOf(other), keyOf(other)]);
  const exact = (other: Resource): string =>
    JSON.stringify([serverNameOf(other), keyOf(other), serverNamespaceOf(other)]);
  return (origin, kind, inventory, key) => {
    const isServer = origin.kind === Kind.MariaDb;
    const name = isServer ? objectName(origin) : serverNameOf(origin);
    const namespace = isServer ? namespaceOf(origin) : serverNamespaceOf(origin);
    if (name === undefined) return [];
    if (namespace === undefined) return inventory.where(kind, anywhere, JSON.stringify([name, key]));
    const [here = [], unplaced = []] = [namespace, undefined].map((place) =>
      inventory.where(kind, exact, JSON.stringify([name, key, place])),
    );
    return unplaced.length === 0 ? here : [...here, ...unplaced];
  };
}

/** The resources of a kind that refer to a MariaDB server. */
export const attachedTo = lookupBy(() => undefined);

/** The name in SQL of a User or a Database. */
export function sqlNameOf(resource: Resource): string | undefined {
  const name = resource.props.at("spec.name");
  return name.isEmpty ? objectName(resource) : name.text();
}

export const withSqlName = lookupBy(sqlNameOf);
export const grantsTo = lookupBy(({ props }) => props.at("spec.username").text());

/** Whether a MariaDB server holds Slurm's accounting. */
export function servesSlurm(server: Resource, inventory: Inventory): boolean {
  const isDeclared = withSqlName(server, Kind.Database, inventory, SOPERATOR.database).length > 0;
  // slurmdbd creates the database itself if it may.
  const granted = attachedTo(server, Kind.Grant, inventory).map(({ props }) => props.at("spec.database"));
  return isDeclared || [server.props.at("spec.database"), ...granted].some((name) => name.is(SOPERATOR.database));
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
