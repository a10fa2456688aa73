// The package's own program, with the few changes that the rig calls for.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const pulumi = require("@pulumi/pulumi");
const { onHostPath } = require("./volumes.cjs");

const { kubeconfig, charts, shares } = JSON.parse(readFileSync(join(__dirname, "rig.json"), "utf8"));

const CHANGES = {
  // The double of Azure hands out a kubeconfig for an AKS cluster that does not exist.
  "pulumi:providers:kubernetes": (props) => ({ kubeconfig: props.kubeconfig.apply(() => kubeconfig) }),
  "kubernetes:helm.sh/v3:Release": ({ chart }) => ({
    chart: join(charts, chart.split("/").at(-1)),
    repositoryOpts: undefined,
  }),
  "kubernetes:core/v1:PersistentVolume": ({ spec }) => ({
    spec: spec.apply((resolved) => onHostPath(resolved, (share) => join(shares, share))),
  }),
  "kubernetes:slurm.nebius.ai/v1:SlurmCluster": ({ spec }) => ({ spec: { ...spec, cgroupVersion: "v1" } }),
};

pulumi.runtime.registerStackTransformation(({ type, props, opts }) => ({
  props: { ...props, ...CHANGES[type]?.(props) },
  opts,
}));
module.exports = require("./dist/programs/platform");
