// The platform with one fault for each pack, and one that shows only across Kubernetes objects.
const pulumi = require("@pulumi/pulumi");
const { SlurmPlatform } = require("azure-slurm");

const FAULTS = {
  storage: ["Database", (props) => ({ ...props, spec: { ...props.spec, cleanupPolicy: "Delete" } })],
  security: ["ManagedCluster", (props) => ({ ...props, disableLocalAccounts: false })],
  reliability: ["NodeSet", (props) => ({ ...props, spec: { ...props.spec, enableHostUserNamespace: false } })],
  across: ["StorageClass", (props) => ({ ...props, provisioner: "file.csi.azure.com" })],
  remediable: [
    "ClickHouseInstallation",
    (props) => ({ ...props, spec: { ...props.spec, defaults: { templates: props.spec.defaults.templates } } }),
  ],
};

const config = new pulumi.Config();
const faults = config
  .require("faults")
  .split(",")
  .map((name) => FAULTS[name]);

function breakResource({ type, props, opts }) {
  const [, change] = faults.find(([kind]) => type.endsWith(`:${kind}`)) ?? [];
  return change && { props: change(props), opts };
}

new SlurmPlatform("platform", config.requireObject("platform"), { transformations: [breakResource] });
