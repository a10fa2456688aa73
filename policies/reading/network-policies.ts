// Evaluates what Kubernetes NetworkPolicy objects select and allow, from their specs alone.
import { contains, overlaps, parseCidr, type Cidr } from "../../components/util/cidr";
import type { Field } from "../engine/field";
import type { Resource } from "../engine/resource";

/** The known labels of a pod. A label that is missing or undefined here may have any value. */
export type KnownLabels = ReadonlyMap<string, string | undefined>;

/** Whether the policy selects the pod, or undefined if that depends on something unknown. */
export function selects({ props }: Resource, labels: KnownLabels): boolean | undefined {
  const selector = props.at("spec.podSelector");
  if (!selector.isWhole) return undefined;
  const answers = [
    ...selector
      .at("matchLabels")
      .members()
      .map((label) => satisfies(labels.get(label.key), "In", label.texts())),
    ...selector
      .at("matchExpressions")
      .items()
      .map((term) =>
        satisfies(labels.get(term.at("key").text() ?? ""), term.at("operator").text(), term.at("values").texts()),
      ),
  ];
  if (answers.includes(false)) return false;
  return answers.includes(undefined) ? undefined : true;
}

function satisfies(label: string | undefined, operator: string | undefined, values: string[]): boolean | undefined {
  if (label === undefined) return undefined;
  if (operator === "In") return values.includes(label);
  return operator === "NotIn" ? !values.includes(label) : operator === "Exists";
}

/** Whether a policy may restrict egress. Without `policyTypes`, it does so only if it has egress rules. */
export function mayRestrictEgress({ props }: Resource): boolean {
  const types = props.at("spec.policyTypes");
  return types.isEmpty ? !props.at("spec.egress").isEmpty : types.mayContain(/^Egress$/);
}

/** Whether an egress rule is known to allow a TCP port. */
export function allowsTcpPort(rule: Field, port: number): boolean {
  const covers = (entry: Field): boolean => {
    const first = entry.at("port");
    const isInRange = first.number() <= port && port <= entry.at("endPort").number(first.number());
    return entry.at("protocol").text("TCP") === "TCP" && (first.isAbsent || isInRange);
  };
  return rule.at("ports").isEmpty || rule.at("ports").items().some(covers);
}

/** Whether an egress rule is known to allow every address of a range. */
export function allowsRange(rule: Field, range: Cidr): boolean {
  const covers = (block: Field): boolean => {
    const allowed = parseCidr(block.at("cidr").text() ?? "");
    const excepted = block
      .at("except")
      .items()
      .map((entry) => parseCidr(entry.text() ?? ""));
    return (
      allowed !== undefined &&
      contains(allowed, range) &&
      excepted.every((other) => other !== undefined && !overlaps(other, range))
    );
  };
  const peers = rule.at("to");
  return peers.isEmpty || peers.items().some((peer) => covers(peer.at("ipBlock")));
}
