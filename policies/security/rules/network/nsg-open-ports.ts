import { AZURE_FILES } from "../../../../components/catalog/azure-files";
import { CLICKHOUSE, MARIADB } from "../../../../components/catalog/databases";
import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { coversTcpPort, inboundRules, openSource } from "../../../reading/network";

const { ssh, slurmctld, slurmd, slurmdbd, rest } = SOPERATOR.ports;

const PORTS_BY_SERVICE = {
  SSH: [ssh],
  RDP: [3389],
  "NFS or SMB": [111, 445, 635, 2048, AZURE_FILES.nfsPort],
  Lustre: [988],
  Slurm: [slurmctld, slurmd, slurmdbd, rest],
  MariaDB: [MARIADB.port, 4444, 4567, 4568],
  ClickHouse: [...Object.values(CLICKHOUSE.ports), 9009, 9440, 2181, 9444],
  "the kubelet": [10250],
};

export const nsgOpenPorts: ResourceRule = {
  id: "nsg-open-ports",
  level: "mandatory",
  severity: "critical",
  reason: "SSH, NFS, Slurm and the databases must not face the internet. NFS and Slurm trust whoever reaches them.",
  fix: "Narrow the source to your own addresses, or remove the rule.",
  covers: ["CKV_AZURE_9", "CKV_AZURE_10"],
  kinds: [Kind.SecurityGroup, Kind.SecurityRule],
  *check(resource) {
    const openRules = inboundRules(resource).filter(openSource);
    const denials = openRules.filter(
      (rule) => rule.at("access").is("Deny") && rule.at("destinationAddressPrefix").is("*"),
    );
    for (const rule of openRules.filter((candidate) => candidate.at("access").is("Allow"))) {
      // Written so that a denial of unknown priority counts as earlier.
      const earlier = denials.filter((denial) => !(denial.at("priority").number() > rule.at("priority").number()));
      const isOpen = (port: number): boolean =>
        coversTcpPort(rule, port) && !earlier.some((denial) => coversTcpPort(denial, port));
      const services = Object.entries(PORTS_BY_SERVICE).flatMap(([service, ports]) =>
        ports.some(isOpen) ? service : [],
      );
      if (services.length > 0)
        yield (openSource(rule) ?? rule).violation(`This opens ${services.join(", ")} to the internet.`);
    }
  },
};
