import { GPU_RESOURCE } from "../../../../components/catalog/nvidia";
import { parseQuantity } from "../../../../components/util/quantities";
import type { Field, Violation } from "../../../engine/field";
import type { Inventory } from "../../../engine/inventory";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { CLICKHOUSE_KINDS, OtherKind } from "../../../reading/databases";
import { claimSpecsOf, containersOf, podSpecsOf, WORKLOAD_KINDS } from "../../../reading/pods";

/** The fields of a custom resource that each become a container, with the flag that a container needs, if any. */
const CONTAINER_FIELDS = new Map<string, [path: string, onlyIf?: string][]>([
  [Kind.AlluxioRuntime, [["spec.master"], ["spec.jobMaster"], ["spec.worker"], ["spec.jobWorker"], ["spec.fuse"]]],
  [
    Kind.MariaDb,
    [
      ["spec"],
      ["spec.metrics.exporter", "spec.metrics.enabled"],
      ...["galera", "replication"].flatMap((mode): [string, string][] => [
        [`spec.${mode}.agent`, `spec.${mode}.enabled`],
        [`spec.${mode}.initContainer`, `spec.${mode}.enabled`],
      ]),
    ],
  ],
  ...[Kind.Backup, Kind.PhysicalBackup, OtherKind.Restore, OtherKind.SqlJob].map((kind): [string, [string][]] => [
    kind,
    [["spec"]],
  ]),
]);

const KINDS_WITH_CONTAINERS = [...WORKLOAD_KINDS, ...CLICKHOUSE_KINDS, ...CONTAINER_FIELDS.keys()];

/** The `resources` field, whether present or not, of each container that an object leads to. */
function containerResourcesOf(resource: Resource): Field[] {
  const { kind, props } = resource;
  const containers =
    CONTAINER_FIELDS.get(kind)
      ?.filter(([, onlyIf]) => onlyIf === undefined || props.at(onlyIf).isOn)
      .map(([path]) => props.at(path)) ?? podSpecsOf(resource).flatMap(containersOf);
  // Without a pod template the ClickHouse operator builds a container that has no resources.
  const isBare =
    CLICKHOUSE_KINDS.some((other) => other === kind) &&
    containers.length === 0 &&
    props.at("spec.useTemplates").isEmpty;
  return isBare ? [props.at("spec.templates.podTemplates")] : containers.map((container) => container.at("resources"));
}

/** The keys of a quota's `spec.hard` that make every container state an amount, and which amount. */
const QUOTA_KEYS = ["cpu", "memory"].flatMap((name): [key: string, side: string, name: string][] => [
  [name, "requests", name],
  [`requests.${name}`, "requests", name],
  [`limits.${name}`, "limits", name],
]);

/** A quota with scopes applies to some pods only. */
function quotasFor(object: Resource, inventory: Inventory): Resource[] {
  return inventory
    .beside(object, "core/ResourceQuota")
    .filter(({ props }) => props.at("spec.scopes").isEmpty && props.at("spec.scopeSelector").isEmpty);
}

function containerRangesFor(object: Resource, inventory: Inventory): Field[] {
  return inventory
    .beside(object, "core/LimitRange")
    .flatMap(({ props }) => props.at("spec.limits").items())
    .filter((range) => !range.at("type").isNot("Container"));
}

/** The amount that admission sees. A request defaults to the limit, and both to what a LimitRange has. */
function amountOf(resources: Field, ranges: readonly Field[], side: string, name: string): Field | undefined {
  const own = side === "limits" ? ["limits"] : ["requests", "limits"];
  const defaults = side === "limits" ? ["default", "max"] : ["defaultRequest", "default", "max", "min"];
  return [...own.map((key) => resources.at(key)), ...ranges.flatMap((range) => defaults.map((key) => range.at(key)))]
    .map((amounts) => amounts.member(name))
    .find(({ exists }) => exists);
}

function* quotaViolations(resources: Field, quota: Resource, ranges: readonly Field[]): Iterable<Violation> {
  const missing = new Set<string>();
  for (const [key, side, name] of QUOTA_KEYS) {
    const hard = quota.props.at("spec.hard").member(key);
    const amount = amountOf(resources, ranges, side, name);
    if (hard.isSet && !amount) missing.add(`${side}.${name}`);
    if (amount && amount.quantity() > hard.quantity())
      yield resources.violation(`This container's ${side}.${name} alone exceeds the ResourceQuota ${quota.name}.`);
  }
  if (missing.size > 0)
    yield resources.violation(
      `The ResourceQuota ${quota.name} makes every container specify ${[...missing].join(" and ")}.`,
    );
}

/** Admission divides whole thousandths, which keeps a ratio such as 2.1 to 0.7 exact. */
const milli = (amount: number): number => Math.round(amount * 1000);

function* rangeViolations(resources: Field, ranges: readonly Field[]): Iterable<Violation> {
  for (const name of ["cpu", "memory", "ephemeral-storage", GPU_RESOURCE]) {
    const request = amountOf(resources, ranges, "requests", name)?.quantity() ?? NaN;
    const limit = amountOf(resources, ranges, "limits", name)?.quantity() ?? NaN;
    const bounds = (key: string): number[] => ranges.map((range) => range.at(key).member(name).quantity());
    if (bounds("max").some((max) => limit > max || request > max))
      yield resources.violation(`This container's ${name} is above the maximum of the namespace's LimitRange.`);
    else if (bounds("min").some((min) => request < min))
      yield resources.violation(`This container's ${name} is below the minimum of the namespace's LimitRange.`);
    else if (resources.at("limits").member(name).isAbsent && request > limit)
      yield resources.violation(`The ${name} request is above the default limit of the namespace's LimitRange.`);
    else if (bounds("maxLimitRequestRatio").some((ratio) => milli(limit) / milli(request) > ratio))
      yield resources.violation(
        `The ${name} limit, stated or default, divided by the request exceeds the LimitRange's maxLimitRequestRatio.`,
      );
  }
}

const FLUID_CLAIM = { sizeAnnotation: "pvc.fluid.io/resources.requests.storage", defaultSize: "100Pi" };

function* storageViolations(object: Resource, quota: Resource): Iterable<Violation> {
  const { kind, props } = object;
  const hard = quota.props.at("spec.hard").member("requests.storage").quantity();
  const exceeds = `exceeds requests.storage of the ResourceQuota ${quota.name}`;
  const ofDataset = props.at("metadata.annotations").member(FLUID_CLAIM.sizeAnnotation);
  if (kind === Kind.Dataset && ofDataset.isAbsent && parseQuantity(FLUID_CLAIM.defaultSize) > hard)
    yield ofDataset.violation(`Without this annotation Fluid claims ${FLUID_CLAIM.defaultSize}, which ${exceeds}.`);
  const sizes = claimSpecsOf(object).map((claim) => claim.at("resources.requests.storage"));
  for (const size of [...sizes, ofDataset, props.at("spec.storage.size")])
    if (size.quantity() > hard) yield size.violation(`This claim alone ${exceeds}.`);
}

export const namespaceQuota: StackRule = {
  id: "namespace-quota",
  level: "mandatory",
  severity: "high",
  reason:
    "Admission refuses a pod or a claim that breaks its namespace's ResourceQuota or LimitRange. Only the events of its " +
    "controller show the error.",
  fix: "Give every container and claim an amount within those bounds, or change the bounds.",
  kinds: [...KINDS_WITH_CONTAINERS, Kind.Claim, Kind.Dataset],
  *checkAmong(object, inventory) {
    const quotas = quotasFor(object, inventory);
    const ranges = containerRangesFor(object, inventory);
    if (quotas.length + ranges.length === 0) return;
    for (const quota of quotas) yield* storageViolations(object, quota);
    for (const resources of containerResourcesOf(object)) {
      for (const quota of quotas) yield* quotaViolations(resources, quota, ranges);
      yield* rangeViolations(resources, ranges);
    }
  },
};
