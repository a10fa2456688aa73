import * as core from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import { SOPERATOR } from "../catalog/soperator";
import type { Options } from "../common/options";
import { normalRanges } from "../util/cidr";
import type { SlurmClusterArgs } from "./args";

/** The default of 4 minutes cuts off an idle shell. */
export const LOAD_BALANCER_IDLE_TIMEOUT = { "service.beta.kubernetes.io/azure-load-balancer-tcp-idle-timeout": "30" };

/** A Service of our own, because Soperator ignores every edit of its own one's source ranges. Returns its address. */
export function exposeLogin(name: string, args: SlurmClusterArgs, options: Options): pulumi.Output<string> | undefined {
  const { allowedIps = [] } = args.login ?? {};
  if (allowedIps.length === 0) return undefined;
  const service = new core.Service(
    `${name}-login`,
    {
      metadata: { name: "login-public", namespace: args.namespace, annotations: LOAD_BALANCER_IDLE_TIMEOUT },
      spec: {
        type: "LoadBalancer",
        selector: { ...SOPERATOR.loginLabels, "app.kubernetes.io/instance": args.name },
        ports: [{ name: "ssh", port: SOPERATOR.ports.ssh }],
        loadBalancerSourceRanges: normalRanges(allowedIps),
        // So that sshd logs who came.
        externalTrafficPolicy: "Local",
      },
    },
    options,
  );
  return service.status.apply(({ loadBalancer }) => loadBalancer.ingress[0]?.ip ?? "");
}
