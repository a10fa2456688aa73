// Services and network policies.
import { valueAt } from "../../../util/paths";
import { losesAnEntry, narrowsAllowList } from "../conditions";
import {
  below,
  interrupts,
  KEEPS_ACCESS,
  on,
  provided,
  safe,
  UNKNOWN_FIELD,
  WAIVE_IF_INTENDED,
  WAIVE_IF_UNUSED,
  where,
} from "../consequences";
import { changedKey, textsAt } from "../inputs";
import type { Condition, Rows } from "../row";
import { NAME_AND_NAMESPACE } from "./identity";
import { leavesPodsToOtherPolicies, narrowsPolicy, selectsRunningPods } from "./network-policies";

const BREAKS_CONNECTIONS = interrupts(
  "Clients that use the Service's current address, port or pods lose them.",
  "Move those clients first, then waive this change.",
);
const BLOCKS_CONNECTIONS = interrupts(
  "The pods that the policy selects lose connections that they may make or accept today.",
  "If nothing needs those connections, waive this change.",
);

/** Azure's annotations choose a load balancer's address, and who can reach it. */
export const configuresLoadBalancer: Condition = (_old, _next, context) =>
  changedKey(context).startsWith("service.beta.kubernetes.io/") && !changedKey(context).endsWith("-idle-timeout");

const keepsPorts: Condition = (_old, _next, context) =>
  !losesAnEntry(valueAt(context.before, "spec.ports"), valueAt(context.after, "spec.ports"), context);

export const NETWORKING_TYPES = {
  Service: {
    token: "kubernetes:core/v1:Service",
    replaceOnChanges: [...NAME_AND_NAMESPACE, "spec.clusterIP"],
    onDelete: interrupts("Connections through the Service break, and its IP address is released.", WAIVE_IF_UNUSED),
    deletionCases: [
      provided(
        (service, { isOurs }) => isOurs && textsAt(service, "spec.type").includes("ExternalName"),
        safe("It is only the DNS alias of a login node, whose removal is listed separately."),
      ),
      where("spec.type", (type) => type === "ExternalName", interrupts("The name stops resolving.", WAIVE_IF_UNUSED)),
    ],
    fields: [
      on(
        ["spec.loadBalancerSourceRanges"],
        interrupts("The addresses that are no longer listed cannot connect.", WAIVE_IF_INTENDED),
        narrowsAllowList,
      ),
      on(["spec.loadBalancerSourceRanges"], KEEPS_ACCESS),
      on(["spec.ports"], safe("The ports that clients use today stay."), keepsPorts),
      on(below("spec", ["ports", "selector", "type", "loadBalancerIP", "externalName"]), BREAKS_CONNECTIONS),
      on(["metadata.annotations"], BREAKS_CONNECTIONS, configuresLoadBalancer),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  NetworkPolicy: {
    token: "kubernetes:networking.k8s.io/v1:NetworkPolicy",
    creationCases: [provided(selectsRunningPods, BLOCKS_CONNECTIONS)],
    onDelete: safe("Its pods go too, or no other policy of the program limits them in the same direction."),
    deletionCases: [
      provided(
        leavesPodsToOtherPolicies,
        interrupts(
          "If another policy selects its pods, they lose the connections that only this one allowed.",
          BLOCKS_CONNECTIONS.fix,
        ),
      ),
    ],
    fields: [
      on(["spec.podSelector"], BLOCKS_CONNECTIONS),
      on(["spec"], BLOCKS_CONNECTIONS, narrowsPolicy),
      on(["spec"], KEEPS_ACCESS),
    ],
    otherFields: UNKNOWN_FIELD,
  },
} as const satisfies Rows;
