// A resource that was accepted and then failed stays in the state, marked for a retry. A refresh removes that
// mark, after which Pulumi would report success without having touched the resource.
import * as pulumi from "@pulumi/pulumi";
import { TOKENS } from "../catalog/resource-types";

const OVERRIDE = "AZURE_SLURM_ALLOW_FAILED";

/** The outputs that show a failure. `status` is a Helm release's, and the others are an Azure resource's. */
interface Outputs {
  readonly id?: pulumi.Output<string>;
  readonly provisioningState?: pulumi.Output<string | undefined>;
  readonly properties?: pulumi.Output<{ provisioningState?: string } | undefined>;
  readonly status?: pulumi.Output<{ status: string; name: string; namespace: string } | undefined>;
}

/** How to fix the resource by hand, or undefined if it has not failed. */
type Remedy = pulumi.Output<string | undefined> | undefined;

/** Components nest, so a resource can pass through the transformation more than once. */
const watched = new WeakSet<pulumi.Resource>();

/** Fails a preview or an update that would leave an Azure resource or a Helm release failed. It changes no resource. */
export const reportFailedResources: pulumi.ResourceTransformation = ({ type, resource }) => {
  const isAzure = type.startsWith("azure-native:");
  if (!(isAzure || type === TOKENS.Release) || watched.has(resource)) return undefined;
  watched.add(resource);
  // The resource has its outputs only once its constructor has returned.
  queueMicrotask(() =>
    (isAzure ? azureRemedy(resource) : releaseRemedy(resource))?.apply((remedy) => report(resource, remedy)),
  );
  return undefined;
};

function azureRemedy({ id, provisioningState, properties }: pulumi.Resource & Outputs): Remedy {
  const state = provisioningState ?? properties?.apply((all) => all?.provisioningState);
  return pulumi
    .all([state, id])
    .apply(([current, known = ""]) =>
      current === "Failed"
        ? `\`az resource delete --ids ${known}\` if it holds nothing, or else \`az resource update\` on it`
        : undefined,
    );
}

function releaseRemedy({ status }: pulumi.Resource & Outputs): Remedy {
  return status?.apply((release) =>
    release?.status === "failed"
      ? `\`helm uninstall --namespace ${release.namespace} ${release.name}\` if it has never worked, ` +
        "or else `helm rollback` with the failed edit undone for one update"
      : undefined,
  );
}

/** Failing the preview keeps `pulumi up` from saving the refresh, so the resource stays marked for a retry. */
function report(resource: pulumi.Resource, remedy: string | undefined): void {
  if (remedy === undefined) return;
  const message =
    "The last operation on this resource failed. Remove the cause. If it was Pulumi's own operation, " +
    "`pulumi up --refresh=false` tries it again. Otherwise, or if a plain `pulumi up` still stops here after that, " +
    `run ${remedy}, and then \`pulumi up\`. Set ${OVERRIDE}=1 to deploy the rest as it is.`;
  if (!process.env[OVERRIDE]) throw new pulumi.ResourceError(message, resource, true);
  void pulumi.log.warn(message, resource);
}
