import {
  CSI_DRIVERS,
  PARAMETER_SYNONYMS,
  SECRET_USES,
  type CsiDriver,
  type ParameterSyntax,
} from "../../components/catalog/csi-drivers";
import { cached, mapKeys, own } from "../../components/util/collections";
import { findClose } from "../../components/util/suggest";
import type { Field } from "../engine/field";
import { Kind } from "../engine/kinds";
import type { Resource } from "../engine/resource";
import { WORKLOAD_KINDS } from "./pods";
import { attributeIn } from "./storage";

/** A StorageClass, a PersistentVolume, or a volume that is written inline in a pod. */
export type CsiUse = "class" | "volume" | "inline";

export interface CsiSource {
  readonly use: CsiUse;
  /** The StorageClass, or the `csi` map of a volume. */
  readonly root: Field;
  readonly driverName: Field;
  readonly attributes: Field;
}

export interface AzureCsiSource extends CsiSource {
  readonly driver: CsiDriver;
  /** A parameter or attribute, by its name in any letter case. */
  readonly get: (name: string) => Field;
}

const POD_VOLUMES = ["spec.volumes", "spec.template.spec.volumes", "spec.jobTemplate.spec.template.spec.volumes"];
export const CSI_KINDS = [Kind.StorageClass, Kind.Volume, ...WORKLOAD_KINDS];

export const RESERVED_PREFIX = "csi.storage.k8s.io/";
const RESERVED_KEYS = ["fstype", ...SECRET_USES.flatMap((use) => [`${use}-secret-name`, `${use}-secret-namespace`])];
const CLASS_FIELDS = [
  "reclaimPolicy",
  "allowVolumeExpansion",
  "volumeBindingMode",
  "allowedTopologies",
  "mountOptions",
];
const CSI_FIELDS = ["nodeStageSecretRef", "volumeHandle"];

/** The spec of a PersistentVolume, or the volumes of a workload's pods. */
export function volumesOf({ kind, props }: Resource): Field[] {
  return kind === Kind.Volume ? [props.at("spec")] : POD_VOLUMES.flatMap((path) => props.at(path).items());
}

export function csiSourcesOf(resource: Resource): CsiSource[] {
  const { kind, props } = resource;
  if (kind === Kind.StorageClass)
    return [{ use: "class", root: props, driverName: props.at("provisioner"), attributes: props.at("parameters") }];
  return volumesOf(resource)
    .map((holder) => holder.at("csi"))
    .filter((root) => root.isSet)
    .map((root) => ({
      use: kind === Kind.Volume ? "volume" : "inline",
      root,
      driverName: root.at("driver"),
      attributes: root.at("volumeAttributes"),
    }));
}

export function azureCsiSourcesOf(resource: Resource): AzureCsiSource[] {
  return csiSourcesOf(resource).flatMap((source) => {
    const name = source.driverName.text("");
    const driver = CSI_DRIVERS.find(
      (each) => name === each.name || (source.use === "class" && name === (each.inTreeName ?? each.name)),
    );
    return driver ? [{ ...source, driver, get: (key: string) => attributeIn(source.attributes, key) }] : [];
  });
}

/** The SKU of a StorageClass, under either of its names. */
export function skuOf({ get }: AzureCsiSource): Field {
  return get("storageAccountType").exists ? get("storageAccountType") : get("skuName");
}

type ParameterTable = CsiDriver["shared"];

function parametersOf({ shared, classOnly, volumeOnly }: CsiDriver, use: CsiUse): ParameterTable[] {
  return use === "class" ? [shared, classOnly] : [shared, classOnly, volumeOnly];
}

const byLowerCaseName = new Map<ParameterTable, Record<string, ParameterSyntax>>();

/** Looks a key up in any letter case. A later table overrides an earlier one. */
function named(tables: readonly ParameterTable[], key: string): ParameterSyntax | undefined {
  return tables
    .map((table) => cached(byLowerCaseName, table, () => mapKeys(table, (name) => name.toLowerCase())))
    .map((table) => own(table, key.toLowerCase()))
    .findLast((syntax) => syntax !== undefined);
}

/** The syntax of a key that the driver reads from this source. */
export function syntaxOf({ driver, use }: AzureCsiSource, key: string): ParameterSyntax | undefined {
  return named([driver.shared, use === "class" ? driver.classOnly : driver.volumeOnly], key);
}

/** Whether the driver, or Kubernetes on its behalf, knows a key. */
export function isKnownKey({ driver, driverName, use }: AzureCsiSource, key: string): boolean {
  if (key.startsWith(RESERVED_PREFIX))
    return use !== "class" || RESERVED_KEYS.includes(key.slice(RESERVED_PREFIX.length));
  // Kubernetes turns the in-tree zones into a topology, and still reads the older names of the Secret parameters.
  if (driverName.text() === driver.inTreeName && /^zones?$/i.test(key)) return true;
  if (/^(device-setting|storage\.kubernetes\.io)\/|^csi\w+Secret(Name|Namespace)$/i.test(key)) return true;
  return (use === "inline" && /^mountOptions$/i.test(key)) || named(parametersOf(driver, use), key) !== undefined;
}

/** Why a key that the driver does not know is certainly a mistake, and not a parameter of a newer version. */
export function whyMistaken(source: AzureCsiSource, key: string): string | undefined {
  const { driver, use, get } = source;
  if (key.startsWith(RESERVED_PREFIX)) {
    const close = findClose(key.slice(RESERVED_PREFIX.length), RESERVED_KEYS);
    return close && `Did you mean "${RESERVED_PREFIX}${close}"?`;
  }
  const outerFields = use === "class" ? CLASS_FIELDS : ["mountOptions", ...CSI_FIELDS];
  const outer = outerFields.find((name) => name.toLowerCase() === key.toLowerCase());
  if (outer) return `${outer} is a field of its own, and belongs outside ${source.attributes.key}.`;
  if (use !== "class" && /^(fsType|readOnly)$/i.test(key)) return undefined;
  const names = parametersOf(driver, use).flatMap(Object.keys);
  // A volume often works without its account and group, which can also come from the handle or from a Secret.
  const synonym = use === "class" ? own(PARAMETER_SYNONYMS, key.toLowerCase()) : undefined;
  const isElsewhere = CSI_DRIVERS.some((other) => named(parametersOf(other, "volume"), key));
  const close = names.find((name) => name === synonym) ?? (isElsewhere ? undefined : findClose(key, names));
  const isLonger = close !== undefined && use !== "class" && key.length > close.length + 2;
  if (close && !isLonger && (use === "class" || get(close).isAbsent)) return `Did you mean "${close}"?`;
  return use === "class" && isElsewhere ? "It belongs to another driver, or to a volume's attributes." : undefined;
}
