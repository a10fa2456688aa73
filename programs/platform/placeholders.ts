import * as pulumi from "@pulumi/pulumi";
import type { SlurmPlatformArgs } from "../../components";
import { reportWarnings } from "../../components/common/warnings";
import { cidr, isDocumentation } from "../../components/util/cidr";
import { sortedEntries } from "../../components/util/collections";
import type { Path } from "../../components/util/paths";

interface Placeholder {
  readonly path: Path;
  /** Stands for the real value in the command. */
  readonly token: string;
  /** What the real value is, and where to find it. */
  readonly hint: string;
}

interface Run {
  readonly stack: string;
  readonly isPreview: boolean;
  readonly secretKeys: readonly string[];
}

const PLACEHOLDER_GUID = /\b0{8}-0{4}-0{4}-0{4}-[0-9a-f]{12}\b/i;

const ID_COMMANDS = {
  User: "az ad signed-in-user show --query id",
  Group: "az ad group show --group NAME --query id",
  ServicePrincipal: "az ad sp show --id APP_ID --query id",
};

const ALLOWED_IP_HINTS = [
  ["kubernetes", "the public address or range from which Pulumi runs"],
  ["login", "the public address or range from which people sign in"],
  ["cycleCloud", "the public address or range from which people open CycleCloud"],
] as const;

const ACTION_GROUP: Placeholder = {
  path: ["monitoring", "actionGroupId"],
  token: "<action-group-id>",
  hint: "the id that `az monitor action-group show --resource-group GROUP --name NAME --query id` prints",
};

/** Azure would take some of these, and build a cluster that nobody can reach. So a preview warns, and an update stops. */
export function refusePlaceholders(args: SlurmPlatformArgs, run: Run): void {
  const placeholders = findPlaceholders(args);
  if (run.isPreview) {
    for (const placeholder of placeholders) {
      const message = `This is a placeholder, and an update will stop at it. Set it to ${placeholder.hint}: ${command(placeholder, run)}`;
      reportWarnings([{ rule: "placeholder", path: placeholder.path, message }]);
    }
  } else if (placeholders.length > 0) {
    const steps = placeholders.map((placeholder) => `  # ${placeholder.hint}\n  ${command(placeholder, run)}`);
    const heading = `The stack "${run.stack}" still has placeholders, so nothing was changed. Set your own values:`;
    throw new pulumi.RunError([heading, ...steps].join("\n"));
  }
}

function findPlaceholders(args: SlurmPlatformArgs): Placeholder[] {
  const { admins, network, monitoring } = args;
  return [
    ...[...admins.entries()]
      .filter(([, { id }]) => PLACEHOLDER_GUID.test(id))
      .map(([index, { type }]) => ({
        path: ["admins", index, "id"],
        token: "<object-id>",
        hint: `the id that \`${ID_COMMANDS[type]}\` prints`,
      })),
    ...ALLOWED_IP_HINTS.flatMap(([key, hint]) =>
      [...(args[key]?.allowedIps ?? []).entries()]
        .filter(([, range]) => isDocumentation(cidr(range)))
        .map(([index]) => ({ path: [key, "allowedIps", index], token: "<address>", hint })),
    ),
    ...sortedEntries(network?.peerings)
      .filter(([, { vnetId }]) => PLACEHOLDER_GUID.test(vnetId))
      .map(([name]) => ({
        path: ["network", "peerings", name, "vnetId"],
        token: "<vnet-id>",
        hint: "the id that `az network vnet show --resource-group GROUP --name NAME --query id` prints",
      })),
    ...(PLACEHOLDER_GUID.test(monitoring?.actionGroupId ?? "") ? [ACTION_GROUP] : []),
  ];
}

function command({ path, token }: Placeholder, { stack, secretKeys }: Run): string {
  const pulumiPath = path.join(".").replace(/\.(\d+)(?=\.|$)/g, "[$1]");
  const secrecy = secretKeys.includes(String(path[0])) ? "--secret" : "--plaintext";
  return `pulumi config set --stack ${stack} ${secrecy} --path '${pulumiPath}' ${token}`;
}
