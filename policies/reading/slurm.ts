import { SOPERATOR } from "../../components/catalog/soperator";
import type { Field } from "../engine/field";
import type { Inventory } from "../engine/inventory";
import { Kind } from "../engine/kinds";
import { namespaceOf, type Resource } from "../engine/resource";
import { volumeBehind } from "./storage";

export function role({ props }: Resource, name: string): Field {
  return props.at(`spec.slurmNodes.${name}`);
}

export function volumeSource({ props }: Resource, name: string | undefined): Field | undefined {
  return props
    .at("spec.volumeSources")
    .items()
    .find((source) => name !== undefined && source.at("name").text() === name);
}

/** The volume source that a mount or a volume of a role names. */
export function sourceOf(cluster: Resource, user: Field): Field | undefined {
  return volumeSource(cluster, user.at("volumeSourceName").text());
}

export function claimNameOf(source: Field | undefined): string | undefined {
  return source?.at("persistentVolumeClaim.claimName").text();
}

/** The claim behind a volume source, and the volume or class behind that. */
export function storageBehind(
  cluster: Resource,
  source: Field | undefined,
  inventory: Inventory,
): { claim?: Resource; volume?: Resource } {
  const claim = inventory.referredTo(cluster, Kind.Claim, claimNameOf(source));
  return { claim, volume: claim && volumeBehind(claim, inventory) };
}

/** The mounts inside the jail, of a SlurmCluster's login or of a NodeSet. */
export function subMountsOf(resource: Resource): Field[] {
  const owner = resource.kind === Kind.NodeSet ? resource.props.at("spec.slurmd") : role(resource, "login");
  return owner.at("volumes.jailSubMounts").items();
}

/** Whether a SlurmCluster's login or a NodeSet may have a mount, in the jail or beside it, whose path matches. */
export function mayMount(resource: Resource, path: RegExp): boolean {
  const others =
    resource.kind === Kind.NodeSet
      ? resource.props.at("spec.slurmd.volumes.customVolumeMounts")
      : role(resource, "login.volumes.customMounts");
  return [...subMountsOf(resource), ...others.items()].some((mount) => mount.at("mountPath").mayContain(path));
}

/** Matches the paths at which a mount hides a file or folder: its own, and those of the folders above it. */
export function pathsCovering(path: string): RegExp {
  const steps = path.replaceAll(".", "\\.").split("/");
  const paths = steps.slice(1).map((_, index) => steps.slice(0, index + 2).join("/"));
  return new RegExp(`^(${paths.join("|")})/?$`);
}

/** The `Key=value` words of a piece of slurm.conf, by key in lower case. */
export function settingsIn(text: string | undefined): Map<string, string> {
  const words = (text ?? "").replace(/#.*/g, "").matchAll(/(?:^|\s)(\w+)=("[^"]*"|\S*)/g);
  return new Map([...words].map(([, key = "", value = ""]) => [key.toLowerCase(), value]));
}

export function partitionsOf({ props }: Resource): Field[] {
  return props.at("spec.partitionConfiguration.partitions").items();
}

export function parentField({ props }: Resource): Field {
  return props.at("metadata.annotations").member(SOPERATOR.parentAnnotation);
}

export function clusterOf(nodeSet: Resource, inventory: Inventory): Resource | undefined {
  const name = parentField(nodeSet).text();
  if (name !== undefined) return inventory.referredTo(nodeSet, Kind.SlurmCluster, name);
  return inventory.where(Kind.SlurmCluster, namespaceOf, namespaceOf(nodeSet))[0];
}

export function nodeSetsOf(cluster: Resource, inventory: Inventory): readonly Resource[] {
  return inventory.where(Kind.NodeSet, namespaceOf, namespaceOf(cluster));
}

export function hasGpus({ props }: Resource): boolean {
  return props.at("spec.gpu.enabled").isOn;
}

export function waitField({ props }: Resource): Field {
  return props.at("metadata.annotations").member("pulumi.com/waitFor");
}

export function hasScalingSet(cluster: Resource, inventory: Inventory): boolean {
  return nodeSetsOf(cluster, inventory).some(({ props }) => props.at("spec.ephemeralNodes").isOn);
}
