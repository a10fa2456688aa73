// Whether adding, changing or deleting a NetworkPolicy blocks connections that work today.
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../../util/collections";
import { valueAt } from "../../../util/paths";
import { ANY, type Grant, includes, revokes } from "../grants";
import { agreeOn, asList, asText, inputsOfKind, textsAt } from "../inputs";
import { kindOfType } from "../kinds";
import type { Case, Condition, Context, Declared } from "../row";
import { NAME_AND_NAMESPACE } from "./identity";

type Direction = "ingress" | "egress";

const NETWORK_POLICY = "networking.k8s.io/NetworkPolicy";
/** These are often named after the pods that they serve. */
const KINDS_WITHOUT_PODS = [NETWORK_POLICY, "core/Service", "core/PersistentVolumeClaim", "networking.k8s.io/Ingress"];

const PEERS: Record<Direction, string> = { ingress: "from", egress: "to" };

/** The directions in which a policy limits its pods to what it allows. */
function directionsOf(policy: unknown): Direction[] {
  const listed = textsAt(policy, "spec.policyTypes").map((type) => type.toLowerCase());
  if (listed.length > 0) return (["ingress", "egress"] as const).filter((direction) => listed.includes(direction));
  return asList(valueAt(policy, "spec.egress")).length > 0 ? ["ingress", "egress"] : ["ingress"];
}

/** One peer and one port that a policy allows. Either is undefined if the rule allows them all. */
interface Flow {
  readonly peer: unknown;
  readonly port: unknown;
}

function flowsOf(policy: unknown, direction: Direction): Flow[] {
  if (!directionsOf(policy).includes(direction)) return [{ peer: undefined, port: undefined }];
  const entriesOf = (rule: unknown, key: string): unknown[] => {
    const entries = asList(valueAt(rule, key));
    return entries.length > 0 ? entries : [undefined];
  };
  return asList(valueAt(policy, `spec.${direction}`)).flatMap((rule) =>
    entriesOf(rule, PEERS[direction]).flatMap((peer) => entriesOf(rule, "ports").map((port) => ({ peer, port }))),
  );
}

function includesPort(wide: unknown, narrow: unknown): boolean {
  if (wide === undefined || narrow === undefined) return wide === undefined;
  const grantOf = (port: unknown): Grant => ({
    protocol: [asText(valueAt(port, "protocol") ?? "TCP")],
    ports: [textsAt(port, "port", "endPort").join("-") || ANY],
  });
  return !revokes([grantOf(narrow)], [grantOf(wide)]);
}

/** `unused` are address ranges to which nothing connects yet. */
function includesPeer(peers: readonly unknown[], wanted: unknown, unused: readonly string[]): boolean {
  if (peers.some((peer) => peer === undefined || isDeepStrictEqual(peer, wanted))) return true;
  const [range] = textsAt(wanted, "ipBlock.cidr");
  const blocked = [...textsAt(wanted, "ipBlock.except"), ...unused];
  const ranges = peers
    .filter((peer) => textsAt(peer, "ipBlock.except").every((exception) => includes(blocked, exception)))
    .flatMap((peer) => textsAt(peer, "ipBlock.cidr"));
  return range !== undefined && includes(ranges, range);
}

function newSubnetRanges({ plans }: Context): string[] {
  const rangesIn = (resources: readonly Declared[]): string[] =>
    inputsOfKind(resources, "network:Subnet").flatMap((subnet) => textsAt(subnet, "addressPrefix"));
  const existing = rangesIn(plans.before);
  return rangesIn(plans.after).filter((range) => !existing.includes(range));
}

export const narrowsPolicy: Condition = (_old, _next, context) => {
  const unused = newSubnetRanges(context);
  return directionsOf(context.after).some((direction) => {
    const allowed = flowsOf(context.after, direction);
    const peersOn = (port: unknown): unknown[] =>
      allowed.filter((flow) => includesPort(flow.port, port)).map(({ peer }) => peer);
    const isAllowed = ({ peer, port }: Flow): boolean => includesPeer(peersOn(port), peer, unused);
    return !flowsOf(context.before, direction).every(isAllowed);
  });
};

/**
 * Whether the pods of a policy exist only in the first of two plans. That is so if their namespace does, and is taken
 * to be so if the policy selects them by the name of an object that does, and that can own pods.
 */
function hasPodsOnlyIn(policy: unknown, resources: readonly Declared[], others: readonly Declared[]): boolean {
  const labels = valueAt(policy, "spec.podSelector.matchLabels");
  const names = isRecord(labels) ? Object.values(labels) : [];
  const holdsPods = ({ type, inputs }: Declared): boolean => {
    const name = valueAt(inputs, "metadata.name");
    if (type.endsWith(":Namespace")) return name === valueAt(policy, "metadata.namespace");
    const canOwnPods = !KINDS_WITHOUT_PODS.includes(kindOfType(type)) && valueAt(inputs, "spec") !== undefined;
    return canOwnPods && names.includes(name) && agreeOn(["metadata.namespace"], policy, inputs);
  };
  const isInOthers = ({ type, inputs }: Declared): boolean =>
    others.some((other) => other.type === type && agreeOn(NAME_AND_NAMESPACE, other.inputs, inputs));
  return !resources.filter(holdsPods).every(isInOthers);
}

export const selectsRunningPods: Case["when"] = (policy, { plans }) =>
  !hasPodsOnlyIn(policy, plans.after, plans.before);

/** A policy that is alone in its direction leaves its pods open when it goes. Otherwise the others decide. */
export const leavesPodsToOtherPolicies: Case["when"] = (policy, { plans }) =>
  !hasPodsOnlyIn(policy, plans.before, plans.after) &&
  inputsOfKind(plans.after, NETWORK_POLICY).some(
    (other) =>
      agreeOn(["metadata.namespace"], policy, other) &&
      directionsOf(other).some((direction) => directionsOf(policy).includes(direction)),
  );
