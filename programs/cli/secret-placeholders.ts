import { createHash } from "node:crypto";
import { formatPath, type Path } from "../../components/util/paths";
import { guidFrom } from "../offline/seeded";
import { PROVIDER_SUBSCRIPTION } from "../platform/project-layout";

/** In a pattern, matches any key or index. */
const ANY = "*";

const GUID_PATHS = [
  ["admins", ANY, "id"],
  [PROVIDER_SUBSCRIPTION],
  ["azure-native:tenantId"],
  ["azure-native:clientId"],
];

/** An offline plan cannot decrypt a `secure:` value, so it uses a placeholder that is valid at that path. */
export function secretPlaceholderFor(path: Path): string {
  return placeholderAt(path, formatPath(path));
}

/** Stands for a value that is not the one that `secretPlaceholderFor` stands for. */
export function otherSecretPlaceholderFor(path: Path): string {
  return placeholderAt(path, `${formatPath(path)} changed`);
}

function placeholderAt(path: Path, seed: string): string {
  const isAt = (pattern: Path): boolean =>
    pattern.length === path.length && pattern.every((step, position) => step === ANY || step === path[position]);
  const digest = createHash("sha256").update(seed).digest();
  const word = `hidden${digest.toString("hex", 0, 4)}`;
  const resourceId = (type: string): string =>
    `/subscriptions/${guidFrom(seed)}/resourceGroups/${word}/providers/${type}/${word}`;

  if (GUID_PATHS.some(isAt)) return guidFrom(seed);
  // This range is reserved for benchmarks, so the platform program does not take it for an example address.
  if (isAt([ANY, "allowedIps", ANY])) return `198.18.${digest.readUInt8(0)}.${digest.readUInt8(1)}/32`;
  if (isAt(["network", "peerings", ANY, "vnetId"])) return resourceId("Microsoft.Network/virtualNetworks");
  if (isAt(["monitoring", "actionGroupId"])) return resourceId("Microsoft.Insights/actionGroups");
  if (isAt(["budget", "emails", ANY])) return `${word}@hidden.invalid`;
  if (isAt(["sssd", "config"])) return `[domain/${word}]`;
  const lastKey = path.findLast((step) => typeof step === "string") ?? "";
  return /sshPublicKeys?$/i.test(lastKey) ? ed25519PublicKey(digest) : word;
}

function ed25519PublicKey(key: Buffer): string {
  const blob = Buffer.concat([Buffer.from("\0\0\0\x0bssh-ed25519\0\0\0\x20"), key]);
  return `ssh-ed25519 ${blob.toString("base64")}`;
}
