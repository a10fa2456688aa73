import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { ResourceRule } from "../../../engine/rule";
import { coversInternet } from "../../../reading/network";
import { role } from "../../../reading/slurm";

const AZURE_ANNOTATION_PREFIX = "service.beta.kubernetes.io/azure-";

/** The fields that decide who can reach a Service. */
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
  if (kind === Kind.ClickHouse) {
    const templates = props.at("spec.templates.serviceTemplates").items();
    return templates.map((template) => exposure(template, template.at("spec")));
  }
  return isWebsite(props) ? [] : [exposure(props, props.at("spec"))];
}

/** Whether a Service has only HTTP and HTTPS ports, like that of an ingress controller, which is public on purpose. */
function isWebsite(service: Field): boolean {
  const ports = service.at("spec.ports").items();
  return ports.length > 0 && !ports.some((port) => port.at("port").isNot("80", "443"));
}

export const publicLoadBalancer: ResourceRule = {
  id: "public-load-balancer",
  level: "mandatory",
  severity: "critical",
  reason:
    "On AKS, a Service of type LoadBalancer gets a public IP address by default, " +
    "and accepts connections from the whole internet.",
  fix:
    'Annotate the Service with service.beta.kubernetes.io/azure-load-balancer-internal: "true", or list only your ' +
    "own IP ranges in loadBalancerSourceRanges.",
  kinds: [Kind.Service, Kind.SlurmCluster, Kind.MariaDb, Kind.ClickHouse],
  *check(resource) {
    for (const { type, annotations, ranges } of exposuresOf(resource)) {
      const isPublic = annotations.member(`${AZURE_ANNOTATION_PREFIX}load-balancer-internal`).isNot("true");
      if (!type.is("LoadBalancer") || !isPublic) continue;
      const allowLists = [
        ranges,
        annotations.member(`${AZURE_ANNOTATION_PREFIX}allowed-ip-ranges`),
        annotations.member("service.beta.kubernetes.io/load-balancer-source-ranges"),
      ];
      const sources = allowLists.flatMap((list) => list.texts()).flatMap((text) => text.split(","));
      const isOpen = sources.some(coversInternet) || allowLists.every(({ isEmpty }) => isEmpty);
      if (isOpen) yield type.violation("This creates a public load balancer that is open to the internet.");
    }
  },
};
