// Written against the first release, as a user's program would be. If it stops working, fix the library, not this file.
import { Provider } from "@pulumi/kubernetes/provider";
import {
  AccountingDatabase,
  CredentialVault,
  InvalidInputError,
  Network,
  PrincipalType,
  PrometheusDefinitions,
  ShareKind,
  SharedStorage,
  SlurmCluster,
  type AzureScope,
  type Fault,
  type PeopleArgs,
  type Principal,
} from "azure-slurm";
import { asPolicies, Kind, type ResourceRule } from "azure-slurm/policies";

const scope: AzureScope = { name: "physics", resourceGroupName: "physics", location: "westus3" };
const endpoint = { subnetId: "subnet-id", dnsZoneId: "zone-id" };

const readers: Principal[] = [{ id: "7b0f3c52-9d1e-4a6b-8c2d-5e4f6a7b8c9d", type: PrincipalType.Group }];
new CredentialVault("vault", { ...scope, endpoint, readers });

const shares = { tools: { kind: ShareKind.Files, mountPath: "/opt/tools", readOnly: true } };
export const { fstab } = new SharedStorage("files", { ...scope, endpoint, shares });

const provider = new Provider("cluster", { context: "aks-main" });
const prometheus: PrometheusDefinitions = new PrometheusDefinitions(
  "prometheus",
  { values: { crds: { annotations: { owner: "physics" } } } },
  { provider },
);
const database = new AccountingDatabase("accounting", { name: "accounting-db", namespace: "physics" }, { provider });
const people: PeopleArgs = { accounts: { ml: {} }, users: { ada: { uid: 2001, accounts: ["ml"] } } };

export const { loginShellCommand } = new SlurmCluster(
  "slurm",
  {
    ...people,
    name: "physics",
    namespace: "physics",
    nodeSets: { cpu: { vmSize: "Standard_D16ds_v5", nodes: 4, placement: { nodeSelector: { pool: "cpu" } } } },
    jailClaimName: "jail",
    stateClaimName: "state",
    database: database.connection,
  },
  { provider, dependsOn: prometheus },
);

function faultsOf(declare: () => unknown): readonly Fault[] {
  try {
    declare();
    return [];
  } catch (error) {
    if (error instanceof InvalidInputError) return error.faults;
    throw error;
  }
}

export const rejected = faultsOf(() => new Network("network", { ...scope, addressSpace: "nowhere" })).map(
  ({ path }) => path,
);

const crdOwner: ResourceRule = {
  id: "crd-owner",
  level: "advisory",
  severity: "low",
  reason: "Nobody upgrades a CRD that has no owner.",
  fix: "Add the label owner.",
  kinds: [Kind.Definition],
  *check({ props }) {
    const owner = props.at("metadata.labels.owner");
    if (owner.isEmpty) yield owner.violation("The CRD has no owner.");
  },
};

export const policies = asPolicies([crdOwner]).map(({ name }) => name);
