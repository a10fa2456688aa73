import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { ResourceRule } from "../../../engine/rule";
import { isEveryone } from "../../../reading/network";
import { role } from "../../../reading/slurm";

const ANNOTATION = "service.beta.kubernetes.io/azure-";

interface Exposure {
  readonly type: Field;
  readonly annotations: Field;
  readonly ranges: Field;
}

function exposuresOf(resource: Resource): Exposure[] {
  const { kind, props } = resource;
  const exposure = (service: Field, spec: Field): Exposure => ({
    type: spec.at("type"),
    annotations: service.at("metadata.annotations"),
    ranges: spec.at("loadBalancerSourceRanges"),
  });
  if (kind === Kind.SlurmCluster) {
    const login = (key: string): Field => role(resource, `login.sshdService${key}`);
    return [{ type: login("Type"), annotations: login("Annotations"), ranges: login("LoadBalancerSourceRanges") }];
  }
  if (kind === Kind.MariaDb) {
    return ["service", "primaryService", "secondaryService"]
      .map((key) => props.at(`spec.${key}`))
      .map((service) => exposure(service, service));
  }
  const services =
    kind === Kind.ClickHouse ? props.at("spec.templates.serviceTemplates").items() : isWebsite(props) ? [] : [props];
  return services.map((service) => exposure(service, service.at("spec")));
}

/** An ingress is public on purpose. */
function isWebsite(service: Field): boolean {
  const ports = service.at("spec.ports").items();
  return ports.length > 0 && !ports.some((port) => port.at("port").isNot("80", "443"));
}

export const publicLoadBalancer: ResourceRule = {
  id: "public-load-balancer",
  level: "mandatory",
  severity: "critical",
  reason: "On AKS a LoadBalancer gets a public address, open to everyone, unless it says otherwise.",
  fix: 'Add the annotation service.beta.kubernetes.io/azure-load-balancer-internal: "true", or limit the source ranges.',
  kinds: [Kind.Service, Kind.SlurmCluster, Kind.MariaDb, Kind.ClickHouse],
  *check(resource) {
    for (const { type, annotations, ranges } of exposuresOf(resource)) {
      if (!type.is("LoadBalancer") || !annotations.member(`${ANNOTATION}load-balancer-internal`).isNot("true"))
        continue;
      const limits = [
        ranges,
        annotations.member(`${ANNOTATION}allowed-ip-ranges`),
        annotations.member("service.beta.kubernetes.io/load-balancer-source-ranges"),
      ];
      const sources = limits.flatMap((limit) => limit.texts()).flatMap((text) => text.split(","));
      const isOpen = sources.some(isEveryone) || limits.every(({ isEmpty }) => isEmpty);
      if (isOpen) yield type.violation("This is a public load balancer, open to everyone.");
    }
  },
};
