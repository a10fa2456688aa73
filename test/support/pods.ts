// Reads a recorded stack as a kubelet would.
import { revealSecrets } from "../../programs/offline/values";

const objectNamed = (stack, kind, name) =>
  stack.all(`v1:${kind}`).find(({ inputs }) => inputs.metadata.name === name).inputs;

export function secretValue(stack, { name, key }) {
  return revealSecrets(objectNamed(stack, "Secret", name)).stringData[key];
}

export function environmentOf(stack, { env }) {
  return Object.fromEntries(
    env.map(({ name, value, valueFrom }) => [name, value ?? secretValue(stack, valueFrom.secretKeyRef)]),
  );
}

/** The files that a container's mounts give it, by path. `made` has the Secrets that an operator would make. */
export function mountedFiles(stack, { volumeMounts = [] }, volumes, made = {}) {
  return Object.fromEntries(
    volumeMounts.flatMap(({ name, mountPath }) => {
      const { configMap, secret } = volumes.find((volume) => volume.name === name);
      if (!configMap && !secret) return [];
      const entries = configMap
        ? objectNamed(stack, "ConfigMap", configMap.name).data
        : (made[secret.secretName] ?? revealSecrets(objectNamed(stack, "Secret", secret.secretName)).stringData);
      const items = (configMap ?? secret).items ?? Object.keys(entries).map((key) => ({ key, path: key }));
      return items.map(({ key, path }) => [`${mountPath}/${path}`, entries[key]]);
    }),
  );
}

/** The pod of a Job, with its one container and that one's variables. */
export function jobPod(stack, job) {
  const pod = stack.inputs("Job", job).spec.template.spec;
  const [container] = pod.containers;
  return { ...pod, container, variables: environmentOf(stack, { env: container.env ?? [] }) };
}

/** The mounts of a SlurmCluster's role, each with its source, as a NodeSet gives them. */
export function roleMounts(stack, role) {
  const { slurmNodes, volumeSources } = stack.inputs("SlurmCluster").spec;
  const { jailSubMounts = [], customMounts = [] } = slurmNodes[role].volumes;
  return [...jailSubMounts, ...customMounts].map((mount) => ({
    ...mount,
    volumeSource: volumeSources.find(({ name }) => name === mount.volumeSourceName),
  }));
}

export function workerMounts(stack, set) {
  const { jailSubMounts, customVolumeMounts } = stack.inputs("NodeSet", set).spec.slurmd.volumes;
  return [...jailSubMounts, ...customVolumeMounts];
}

/** What such mounts put at a path, whether they mount the file or its folder. */
export function fileAt(stack, mounts, path) {
  for (const { mountPath, subPath, volumeSource } of mounts) {
    const volumeMounts = [{ name: "files", mountPath }];
    const files = mountedFiles(stack, { volumeMounts }, [{ ...volumeSource, name: "files" }]);
    const content = subPath === undefined ? files[path] : path === mountPath && files[`${mountPath}/${subPath}`];
    if (content) return content;
  }
}

/** The revision that each set's pods, and those of login, are told to report. */
export function podRevisions(stack) {
  const containers = [
    ["login", stack.inputs("SlurmCluster").spec.slurmNodes.login.sshd],
    ...stack.all("NodeSet").map(({ inputs }) => [inputs.metadata.name, inputs.spec.slurmd]),
  ];
  return Object.fromEntries(
    containers.map(([name, { customEnv }]) => [name, environmentOf(stack, { env: customEnv }).POD_REVISION]),
  );
}
