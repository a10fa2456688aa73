// The two stacks that a team starts with.
import { stringify } from "yaml";
import { cloudOf, PUBLIC_CLOUD } from "../../../components/catalog/clouds";
import { ALL_ZONES, hasZones, regionName, zonesOf } from "../../../components/catalog/regions";
import { DEFAULT_SLURM_VERSION, KUBERNETES } from "../../../components/catalog/versions";
import { PrincipalType } from "../../../components/common/principals";
import { readSettings } from "../../../components/platform/read-settings";
import { formatPath } from "../../../components/util/paths";
import { errorIf, throwIfInvalid, type ValidationError } from "../../../components/validation/errors";
import { PLATFORM_PROJECT } from "../../platform/config-schema";
import { PROVIDER_LOCATION } from "../../platform/project-layout";
import type { InitOptions } from "./command";
import { INSTALLED, type StackName } from "./layout";

export type Answers = InitOptions & { readonly name: string; readonly location: string };

export interface Stacks {
  readonly location: string;
  /** The text of each stack file. */
  readonly files: Record<StackName, string>;
  /** The stacks that an update would stop at, because a flag was left out. */
  readonly withPlaceholders: StackName[];
}

type Settings = Record<string, unknown>;

const IN_HUB_GROUP = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/hub/providers";

/** The program recognizes these, and stops an update with the commands that replace them. */
const PLACEHOLDERS = {
  admin: ["Group:00000000-0000-0000-0000-000000000001"],
  allowedIp: ["203.0.113.0/24"],
  hubVnet: `${IN_HUB_GROUP}/Microsoft.Network/virtualNetworks/hub`,
  actionGroup: `${IN_HUB_GROUP}/Microsoft.Insights/actionGroups/on-call`,
};

const FLAG_BY_KEY: Readonly<Record<string, string>> = {
  name: "--name",
  location: "--location",
  admins: "--admin",
  kubernetes: "--allowed-ip",
  network: "--hub-vnet",
  monitoring: "--action-group",
};

const COMMENTS: Readonly<Record<string, string>> = {
  admins: "Whoever deploys must be one of these or in one of these groups, the workflows' service principal too.",
  network: "The API server is private, so Pulumi must run in the peered network.",
  kubernetes: "The versions are written out, so that a newer azure-slurm does not upgrade the cluster by itself.",
};

/** Throws unless the platform accepts both stacks. */
export function stacksFor(answers: Answers): Stacks {
  const location = regionName(answers.location);
  const isUntyped = (admin: string): boolean => !admin.includes(":");
  const untyped = "Put Group:, User: or ServicePrincipal: before the object id.";
  throwIfInvalid(
    "The command",
    (answers.admin ?? []).flatMap((admin) => errorIf(isUntyped(admin), ["--admin"], admin, untyped)),
  );
  const settings = settingsOf(answers, location);
  const errors = Object.values(settings).flatMap((each) => readSettings({ ...each, location }).errors);
  // An error in what both stacks share is reported once.
  throwIfInvalid("The command", [...new Map(errors.map((error) => [formatPath(error.path), atFlag(error)])).values()]);

  const { admin, allowedIp, hubVnet, actionGroup } = answers;
  return {
    location,
    files: { dev: stackFile(settings.dev, location), prod: stackFile(settings.prod, location) },
    withPlaceholders: [
      ...(admin && allowedIp ? [] : ["dev" as const]),
      ...(admin && hubVnet && actionGroup ? [] : ["prod" as const]),
    ],
  };
}

function settingsOf(answers: Answers, location: string): Record<StackName, Settings> {
  const { name, admin, allowedIp, hubVnet, actionGroup } = { ...PLACEHOLDERS, ...answers };
  const admins = admin.map(parseAdmin);
  const version = KUBERNETES.defaultVersion;
  const slurm = { version: DEFAULT_SLURM_VERSION };
  const gainedZones = hasZones(location) && zonesOf(location)?.length === 0;
  return {
    dev: {
      name: `${name}-dev`,
      profile: "development",
      admins,
      tags: { environment: "dev" },
      kubernetes: { version, allowedIps: allowedIp.map((range) => range.trim()) },
      slurm,
      nodeSets: { cpu: { vmSize: "Standard_D8ds_v5", nodes: 2 } },
    },
    prod: {
      name: `${name}-prod`,
      profile: "production",
      ...(gainedZones && { zones: ALL_ZONES }),
      admins,
      tags: { environment: "prod" },
      // Apart from dev's default, so that both can be peered with one hub.
      network: { addressSpace: "10.150.0.0/16", peerings: { hub: { vnetId: hubVnet.trim() } } },
      kubernetes: { version },
      slurm,
      nodeSets: { cpu: { vmSize: "Standard_D16ds_v5", minNodes: 1, maxNodes: 8 } },
      partitions: { batch: { nodeSets: ["cpu"], default: true, maxTime: "2-00:00:00" } },
      accounting: { replicas: 3 },
      analytics: { replicas: 2 },
      monitoring: { actionGroupId: actionGroup.trim() },
    },
  };
}

/** Reads `Group:<id>`, with the type in any letter case. The platform's own checks judge both parts. */
function parseAdmin(text: string): { id: string; type: string } {
  const [written = "", ...id] = text.split(":").map((part) => part.trim());
  const type = Object.values(PrincipalType).find((each) => each.toLowerCase() === written.toLowerCase());
  return { id: id.join(":"), type: type ?? written };
}

function atFlag(error: ValidationError): ValidationError {
  const flag = FLAG_BY_KEY[String(error.path[0])];
  return flag === undefined ? error : { ...error, path: [flag] };
}

function stackFile(settings: Settings, location: string): string {
  const cloud = cloudOf(location);
  const provider = {
    [PROVIDER_LOCATION]: location,
    ...(cloud !== PUBLIC_CLOUD && { "azure-native:environment": cloud.providerName }),
  };
  const entries = Object.entries(settings).map(([key, value]) => {
    const comment = COMMENTS[key];
    return (comment ? `# ${comment}\n` : "") + stringify({ [`${PLATFORM_PROJECT}:${key}`]: value }, { lineWidth: 0 });
  });
  return [
    `# yaml-language-server: $schema=${INSTALLED}/programs/environments/stack.schema.json`,
    `# Every key is described in ${INSTALLED}/docs/reference/configuration.md.`,
    // Without this, Pulumi puts its own keys above the comments, where an editor no longer looks for the schema.
    "",
    "config:",
    [stringify(provider), ...entries].join("").replace(/^(?=.)/gm, "  "),
  ].join("\n");
}
