import { KRUISE_SET } from "./kubelet";

const WORKLOADS = [["apps/v1", "Deployment"], ["apps/v1", "StatefulSet"], ["batch/v1", "Job"], KRUISE_SET];

/** Each workload's name, replicas and pod spec. */
export async function podTemplates({ list }) {
  const workloads = (await Promise.all(WORKLOADS.map((kind) => list(...kind)))).flat();
  return workloads.map(({ metadata, spec }) => ({
    name: metadata.name,
    pod: spec.template.spec,
    replicas: spec.replicas ?? 0,
  }));
}

/** What a pod cannot start without, as `Kind/name`. */
export function needsOf(pod) {
  const named = (kind, source, key = "name") => (source && !source.optional ? [`${kind}/${source[key]}`] : []);
  const containers = [...(pod.initContainers ?? []), ...pod.containers];
  const volumes = pod.volumes ?? [];
  return [
    ...(pod.serviceAccountName ? [`ServiceAccount/${pod.serviceAccountName}`] : []),
    ...volumes.flatMap(({ secret, configMap, persistentVolumeClaim, projected }) => [
      ...named("Secret", secret, "secretName"),
      ...named("ConfigMap", configMap),
      ...named("PersistentVolumeClaim", persistentVolumeClaim, "claimName"),
      ...(projected?.sources ?? []).flatMap((part) => [
        ...named("Secret", part.secret),
        ...named("ConfigMap", part.configMap),
      ]),
    ]),
    ...containers.flatMap(({ env = [], envFrom = [] }) => [
      ...env.flatMap(({ valueFrom = {} }) => [
        ...named("Secret", valueFrom.secretKeyRef),
        ...named("ConfigMap", valueFrom.configMapKeyRef),
      ]),
      ...envFrom.flatMap(({ secretRef, configMapRef }) => [
        ...named("Secret", secretRef),
        ...named("ConfigMap", configMapRef),
      ]),
    ]),
  ];
}
