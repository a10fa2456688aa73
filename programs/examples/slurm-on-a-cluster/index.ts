import { Namespace } from "@pulumi/kubernetes/core/v1";
import { Provider } from "@pulumi/kubernetes/provider";
import * as pulumi from "@pulumi/pulumi";
import { AccountingDatabase, MountVolumes, SlurmCluster, type VolumeArgs } from "azure-slurm";

const config = new pulumi.Config();
const provider = new Provider("cluster", {
  context: config.require("context"),
  enableSecretMutable: true,
  enableConfigMapMutable: true,
});

const labels = { "pod-security.kubernetes.io/enforce": "privileged" };
const namespace = new Namespace("physics", { metadata: { name: "physics", labels } }, { provider }).metadata.name;

function exported(folder: string): VolumeArgs {
  const server = config.require("nfsServer");
  return {
    mount: { server, exportPath: `/physics/${folder}`, mountPath: `/${folder}`, options: ["hard", "actimeo=15"] },
  };
}

// The jail's export must be empty at first.
const volumes = { jail: exported("jail"), state: exported("state"), home: exported("home") };
const { jail, state, home } = new MountVolumes("volumes", { namespace, volumes }, { provider }).claimNames as Record<
  keyof typeof volumes,
  pulumi.Output<string>
>;

const database = new AccountingDatabase("accounting", { name: "accounting-db", namespace }, { provider });

const slurm = new SlurmCluster(
  "slurm",
  {
    name: "physics",
    namespace,
    nodeSets: {
      cpu: {
        vmSize: "Standard_D16ds_v5",
        nodes: 4,
        placement: { nodeSelector: { "kubernetes.azure.com/agentpool": "cpu" } },
      },
    },
    jailClaimName: jail,
    stateClaimName: state,
    mounts: { home: { claimName: home, mountPath: "/home" } },
    database: database.connection,
  },
  { provider },
);

export const loginShellCommand = slurm.loginShellCommand;
