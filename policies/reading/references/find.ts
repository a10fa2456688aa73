// Finds the fields of an object that name another object.
import { SOPERATOR } from "../../../components/catalog/soperator";
import { memoize } from "../../../components/util/memoize";
import type { Field } from "../../engine/field";
import { Kind, shortKind } from "../../engine/kinds";
import { namespaceOf, type Resource } from "../../engine/resource";
import { KNOWN_OBJECT_KINDS } from "../api-kinds";
import { MARIADB_GROUP, OtherKind } from "../databases";

export interface Reference {
  /** The field that holds the name. */
  readonly field: Field;
  readonly kind: string;
  readonly name: string;
  /** It is undefined for a cluster-scoped kind, and where any namespace may be meant. */
  readonly namespace?: string;
  /** The keys that the Secret or ConfigMap must have, each with the field that names it. */
  readonly keys: readonly [key: string, field: Field][];
}

const CLUSTER_ISSUER = "cert-manager.io/ClusterIssuer";
/** Part of the key of a ClickHouse setting whose value comes from a Secret. */
const SECRET_SETTING = "/k8s_secret_";

/** The kinds whose references are known. A CRD's schema only describes such fields. */
export const REFERRING_KINDS = KNOWN_OBJECT_KINDS.filter((kind) => kind !== Kind.CustomResourceDefinition);

export const CLUSTER_SCOPED: readonly string[] = [
  Kind.ClusterRole,
  CLUSTER_ISSUER,
  Kind.PriorityClass,
  Kind.StorageClass,
  Kind.Volume,
];

/** The kind that a field refers to, by the field's key. A list of kinds is chosen from by the reference's own `kind`. */
const KINDS_BY_KEY: [key: RegExp, kinds: readonly string[], onlyIn?: RegExp][] = [
  [/[sS]ecret(Key)?Ref(Name)?$|^(secret|imagePullSecrets|sshdKeysName|storageAccountKey|ufmSecret)$/, [Kind.Secret]],
  [/^azureFile$|^volumeAttributes$/, [Kind.Secret]],
  [/[cC]onfigMap((Key)?Ref(Name|Sshd|Supervisord)?)?$|[sS]criptRefName$/, [Kind.ConfigMap], /^(?!.*\.cleanup\.)/],
  [/^persistentVolumeClaim$/, [Kind.Claim]],
  [/^storageClassName$/, [Kind.StorageClass], /^(?!core\/PersistentVolume )/],
  [/^volumeName$/, [Kind.Volume], /^core\/PersistentVolumeClaim /],
  [/^serviceAccountName$/, [Kind.ServiceAccount]],
  [/^priorityClass(Name)?$/, [Kind.PriorityClass]],
  [/^roleRef$/, [Kind.Role, Kind.ClusterRole]],
  [/^subjects$/, [Kind.ServiceAccount]],
  [/[iI]ssuerRef$/, [Kind.Issuer, CLUSTER_ISSUER]],
  [/^mariaDbRef$/, [Kind.MariaDb, `${MARIADB_GROUP}/ExternalMariaDB`]],
  [/^maxScaleRef$/, [`${MARIADB_GROUP}/MaxScale`]],
  [/^backupRef$/, [Kind.Backup, Kind.PhysicalBackup], /^k8s\.mariadb\.com/],
  [/^physicalBackup(Template)?Ref$/, [Kind.PhysicalBackup]],
  [/^pointInTimeRecoveryRef$/, [OtherKind.PointInTimeRecovery]],
  [/^dependsOn$/, [OtherKind.SqlJob], /^k8s\.mariadb\.com/],
  [/^dependsOn$/, ["slurm.nebius.ai/ActiveCheck"], /^slurm\.nebius\.ai/],
  [/^slurmClusterRefName$/, [Kind.SlurmCluster]],
  [/^dataset$/, [Kind.Dataset], /^data\.fluid\.io/],
  [/^useTemplates$/, ["clickhouse.altinity.com/ClickHouseInstallationTemplate"]],
];

const rowsFor = memoize((key) => KINDS_BY_KEY.filter(([pattern]) => pattern.test(key)));

function mayRefer(key: string): boolean {
  return rowsFor(key).length > 0 || key === "mountPoint" || key.includes(SECRET_SETTING);
}

/** Maps whose keys are the author's own, and so name no reference. */
const FREE_FORM = /^(labels|annotations|matchLabels|nodeSelector|properties|options|settings|files)$/;

export function referencesOf(object: Resource): Reference[] {
  const { props } = object;
  const fields = ["spec", "roleRef", "subjects", "imagePullSecrets"].flatMap((key) => props.member(key).descendants());
  const found = fields
    .filter(({ key, isSet }) => isSet && mayRefer(key))
    .filter(({ path }) => !FREE_FORM.test(String(path.at(-2))))
    .flatMap((field) => [...referencesByKey(field, object), ...referencesInText(field, object)]);
  if (object.kind !== Kind.NodeSet) return found;
  const parent = props.at("metadata.annotations").member(SOPERATOR.parentAnnotation);
  return [...found, ...reference(parent, [Kind.SlurmCluster], object)];
}

function referencesByKey(field: Field, object: Resource): Reference[] {
  const row = rowsFor(field.key).find(([, , onlyIn]) => onlyIn?.test(`${object.kind} ${field.path.join(".")}`) ?? true);
  if (!row || isReplacedByTemplate(field, object)) return [];
  return field.items().flatMap((item) => reference(item, row[1], object));
}

/** A StatefulSet's claim template takes the place of the pod's volume of the same name. */
function isReplacedByTemplate({ path }: Field, { props }: Resource): boolean {
  const templates = props.at("spec.volumeClaimTemplates").items();
  if (templates.length === 0 || path[3] !== "volumes") return false;
  const name = props.at("spec.template.spec.volumes").items()[Number(path[4])]?.at("name").text();
  return name === undefined || templates.some((template) => !template.at("metadata.name").isNot(name));
}

/** Reads a name, or a map with a name and perhaps a kind, a namespace and keys. */
function reference(source: Field, kinds: readonly string[], object: Resource): Reference[] {
  const chosen = source.at("kind");
  const kind = chosen.isEmpty ? kinds[0] : kinds.find((candidate) => chosen.is(shortKind(candidate)));
  const first = (...keys: string[]): Field | undefined =>
    keys.map((key) => source.at(key)).find(({ exists }) => exists);
  const field = first("secretName", "claimName", "name") ?? source;
  const name = field.text();
  // An optional object may be missing, and an external issuer is of another API group's kind.
  if (!kind || !name || !source.at("optional").isNotOn || source.at("generate").isUnknown) return [];
  if (source.at("group").text("cert-manager.io") !== "cert-manager.io") return [];
  // The Azure CSI drivers ignore the secretNamespace of a pod's inline volume.
  const stated = first("namespace", ...(object.kind === Kind.Volume ? ["secretNamespace"] : []));
  const namespace = stated && !stated.isEmpty ? stated.text() : namespaceOf(object);
  const keys = [source, ...source.at("items").items()].flatMap((entry): [string, Field][] => {
    const key = entry.at("key").text();
    return key ? [[key, entry.at("key")]] : [];
  });
  return [{ field, kind, name, namespace: CLUSTER_SCOPED.includes(kind) ? undefined : namespace, keys }];
}

/** Fluid's `pvc://name/path`, and the ClickHouse operator's `name/key` or `namespace/name/key`. */
function referencesInText(field: Field, object: Resource): Reference[] {
  const namespace = namespaceOf(object);
  if (field.key === "mountPoint") {
    const [, name] = /^pvc:\/\/([^/]+)/.exec(field.text() ?? "") ?? [];
    return name ? [{ field, kind: Kind.Claim, name, namespace, keys: [] }] : [];
  }
  if (!field.key.includes(SECRET_SETTING)) return [];
  const [key, name, stated = namespace] = (field.text() ?? "").split("/").reverse();
  return key && name ? [{ field, kind: Kind.Secret, name, namespace: stated, keys: [[key, field]] }] : [];
}
