// The shipped stack files hold placeholders, such as an all-zero id, which a user must replace before deploying.
import * as pulumi from "@pulumi/pulumi";
import type { SlurmPlatformArgs } from "../../components";
import { reportWarnings } from "../../components/common/warnings";
import { cidr, isDocumentation } from "../../components/util/cidr";
import { sortedEntries } from "../../components/util/collections";
import type { Path } from "../../components/util/paths";
import type { Warning } from "../../components/validation/warnings";
import { configPath } from "./config-path";

interface Placeholder {
  readonly path: Path;
  /** What the suggested command shows where the real value goes, such as `<object-id>`. */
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
  ["login", "the public address or range from which users log in"],
  ["cycleCloud", "the public address or range from which users open CycleCloud"],
] as const;

const ACTION_GROUP: Placeholder = {
  path: ["monitoring", "actionGroupId"],
  token: "<action-group-id>",
  hint: "the id that `az monitor action-group show --resource-group GROUP --name NAME --query id` prints",
};

/** Warns in a preview and stops an update, because Azure would accept some of them and build an unreachable cluster. */
export function checkPlaceholders(args: SlurmPlatformArgs, run: Run): void {
  const placeholders = findPlaceholders(args);
  if (run.isPreview) {
    reportWarnings(placeholders.map((placeholder) => placeholderWarning(placeholder, run)));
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
      .filter(([, { id }]) => hasPlaceholderGuid(id))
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
      .filter(([, { vnetId }]) => hasPlaceholderGuid(vnetId))
      .map(([name]) => ({
        path: ["network", "peerings", name, "vnetId"],
        token: "<vnet-id>",
        hint: "the id that `az network vnet show --resource-group GROUP --name NAME --query id` prints",
      })),
    ...(hasPlaceholderGuid(monitoring?.actionGroupId) ? [ACTION_GROUP] : []),
  ];
}

/** An Output comes from a resource, so it is never a placeholder. */
function hasPlaceholderGuid(id: pulumi.Input<string> | undefined): boolean {
  return typeof id === "string" && PLACEHOLDER_GUID.test(id);
}

function placeholderWarning(placeholder: Placeholder, run: Run): Warning {
  const fix = `Set it to ${placeholder.hint}: ${command(placeholder, run)}`;
  const message = `This is a placeholder, and an update will stop at it. ${fix}`;
  return { rule: "placeholder", path: placeholder.path, message };
}

function command({ path, token }: Placeholder, { stack, secretKeys }: Run): string {
  const encryption = secretKeys.includes(String(path[0])) ? "--secret" : "--plaintext";
  return `pulumi config set --stack ${stack} ${encryption} --path '${configPath(path)}' ${token}`;
}
