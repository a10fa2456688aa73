import * as core from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import { SOPERATOR } from "../catalog/soperator";
import type { Options } from "../common/options";
import { normalRanges } from "../util/cidr";
import type { SlurmClusterArgs } from "./args";

/** Azure's default of 4 minutes disconnects an idle SSH session. */
export const LOAD_BALANCER_IDLE_TIMEOUT = { "service.beta.kubernetes.io/azure-load-balancer-tcp-idle-timeout": "30" };

/**
 * Creates a public load balancer for the login nodes, and returns its address. It is a separate Service, because
 * Soperator ignores changes to the source ranges of its own.
 */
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
        // Preserves the client's IP address for sshd's log.
        externalTrafficPolicy: "Local",
      },
    },
    options,
  );
  return service.status.apply(({ loadBalancer }) => loadBalancer.ingress[0]?.ip ?? "");
}
