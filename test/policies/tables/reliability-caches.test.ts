import { HELM_FORMS, object } from "./reliability-support";
import { describeRule } from "./rows";

describe("the tables of the Fluid rules", () => {
  describeRule("cache-heap", ({ reportsCase, acceptsCase }) => {
    for (const [component, heapGiB] of Object.entries({ master: 16, worker: 12, fuse: 16 })) {
      const path = `spec.${component}.jvmOptions`;
      const runtime = (memory, fields = {}) =>
        object("AlluxioRuntime", { [`spec.${component}.resources.limits.memory`]: memory, ...fields });
      acceptsCase(`a ${component} with ${heapGiB}Gi`, runtime(`${heapGiB}Gi`));
      reportsCase(`a ${component} with less`, runtime(`${heapGiB * 1024 - 1}Mi`), path);
      acceptsCase(`a small ${component} with a small heap`, runtime("1Gi", { [path]: ["-Xmx512m"] }));
      reportsCase(`a small ${component} with a large heap`, runtime("1Gi", { [path]: ["-Xmx2g"] }), path);
      reportsCase(
        `a ${component} whose default overrides spec.jvmOptions`,
        runtime("1Gi", { "spec.jvmOptions": ["-Xmx512m"] }),
        path,
      );
    }
  });

  describeRule("cache-metadata-size", ({ reportsCase, acceptsCase }) => {
    for (const [component, property] of [
      ["master", "alluxio.master.metastore.inode.cache.max.size"],
      ["fuse", "alluxio.user.metadata.cache.max.size"],
    ]) {
      const runtime = (heap, entries?) =>
        object("AlluxioRuntime", {
          [`spec.${component}.jvmOptions`]: [`-Xmx${heap}`],
          "spec.properties": { [property]: entries },
        });
      const path = `spec.properties.${property}`;
      acceptsCase(`Fluid's default with a ${component} heap of 16 GiB`, runtime("16g"));
      reportsCase(`Fluid's default with a smaller ${component} heap`, runtime("16383m"), path);
      // A third of 3 GiB holds 524,288 entries of 2 KiB.
      for (const heap of ["3g", "3072m", "3145728k", "3221225472"]) {
        acceptsCase(`524,288 entries in a ${component} heap of ${heap}`, runtime(heap, 524_288));
        reportsCase(`524,289 entries in a ${component} heap of ${heap}`, runtime(heap, 524_289), path);
      }
      acceptsCase(`Fluid's default with a ${component} heap of 1t`, runtime("1t"));
    }
  });

  describeRule("cache-source-sync", ({ reportsCase, acceptsCase }) => {
    const property = "alluxio.user.file.metadata.sync.interval";
    const runtime = (interval) =>
      object("AlluxioRuntime", { "spec.properties": { [property]: interval }, "spec.fuse.args": ["auto_cache"] });
    acceptsCase("a sync interval", runtime("1min"));
    reportsCase("a negative sync interval", runtime("-1"), `spec.properties.${property}`);
  });

  describeRule("dataset-mounts", ({ reportsCase, acceptsCase }) => {
    const dataset = (path, value) => object("Dataset", { [path]: value });
    const mountPoint = "spec.mounts.0.mountPoint";
    for (const character of " \t\n&;|<>$`'\"\\()")
      reportsCase(`the character ${JSON.stringify(character)}`, dataset(mountPoint, `s3://a${character}b`), mountPoint);
    acceptsCase("a URL with other punctuation", dataset(mountPoint, "https://a.example:443/b_c-d?e=f%20g"));
    for (const path of ["spec.mounts.0.path", "spec.mounts.0.options.region"])
      reportsCase(`a space in ${path}`, dataset(path, "a b"), path);
    const secretName = "spec.mounts.0.encryptOptions.0.valueFrom.secretKeyRef.name";
    acceptsCase("a Secret name of 42 characters", dataset(secretName, "a".repeat(42)));
    reportsCase("a Secret name of 43 characters", dataset(secretName, "a".repeat(43)), secretName);
    reportsCase("a Secret name with a dot", dataset(secretName, "a.b"), secretName);
  });

  describeRule("fluid-names", ({ reportsCase, acceptsCase }) => {
    for (const { kind, namespaceLength, limit } of [
      { kind: "Dataset", namespaceLength: 1, limit: 45 },
      { kind: "Dataset", namespaceLength: 30, limit: 32 },
      { kind: "AlluxioRuntime", namespaceLength: 1, limit: 45 },
      { kind: "DataLoad", namespaceLength: 30, limit: 46 },
    ]) {
      const named = (length) =>
        object(kind, { metadata: { name: "a".repeat(length), namespace: "n".repeat(namespaceLength) } });
      acceptsCase(`a ${kind} name of ${limit} characters`, named(limit));
      reportsCase(`a ${kind} name of ${limit + 1} characters`, named(limit + 1), "metadata.name");
    }
  });

  describeRule("fluid-values", ({ reportsCase, acceptsCase }) => {
    const path = "values.runtime.mountRoot";
    for (const { form, helm } of HELM_FORMS) {
      const fluid = (mountRoot) => helm({ chart: "fluid", namespace: "fluid-system", [path]: mountRoot });
      for (const root of ["/runtime-mnt", "/var/lib/kubelet-mnt"]) acceptsCase(`${root} in ${form}`, fluid(root));
      for (const root of ["mnt", "/a.b", "/var/lib/kubelet", "/var/lib/kubelet/mnt"])
        reportsCase(`${root} in ${form}`, fluid(root), path);
    }
  });
});
