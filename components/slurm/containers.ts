// The containers of a SlurmCluster's roles.
import { resourceList, type Capacity } from "../util/capacity";
import { imageReference, type Image } from "./images";
import type { PodMount } from "./jail-mounts";
import type { Container, NamedMount, SssdReferences, WithSssd } from "./resource-types";
import { CONTAINERS } from "./sizing";

export const NODE_FILTER = "control-plane";
export const ON_CONTROL_NODES = { k8sNodeFilterName: NODE_FILTER };

export function container(image: Image, capacity: Capacity): Container {
  return { image: imageReference(image), resources: resourceList(capacity) };
}

/** Without a probe, "available" would mean only that the container has started. */
export function server(image: Image, capacity: Capacity, port: number): Container {
  return { ...container(image, capacity), port, readinessProbe: { tcpSocket: { port } } };
}

export function sssdFields(image: Image, sssd: SssdReferences | undefined): WithSssd<string> {
  return sssd ? { ...sssd, sssd: container(image, CONTAINERS.sssd) } : {};
}

/** A role refers to a mount's source by name. The SlurmCluster lists the sources once, in `volumeSources`. */
export function byName({ mount }: PodMount): NamedMount {
  return { ...mount, volumeSourceName: mount.name };
}
