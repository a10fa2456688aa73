import { createHash } from "node:crypto";
import type { Path } from "../../components/util/paths";
import { guidFrom } from "../offline/seeded";

/** An offline plan cannot decrypt a `secure:` value, so it plans with one that is valid in its place. */
export function standInFor(path: Path): string {
  const dotted = path.join(".");
  const digest = createHash("sha256").update(dotted).digest();
  const word = `hidden${digest.toString("hex", 0, 4)}`;
  if (/^admins\.\d+\.id$|^azure-native:(subscription|tenant|client)Id$/.test(dotted)) return guidFrom(dotted);
  // From the range that is set aside for benchmarks.
  if (/^\w+\.allowedIps\.\d+$/.test(dotted)) return `198.18.${digest.readUInt8(0)}.${digest.readUInt8(1)}/32`;
  const providers = `/subscriptions/${guidFrom(dotted)}/resourceGroups/${word}/providers`;
  if (/^network\.peerings\.[^.]+\.vnetId$/.test(dotted))
    return `${providers}/Microsoft.Network/virtualNetworks/${word}`;
  if (dotted === "monitoring.actionGroupId") return `${providers}/Microsoft.Insights/actionGroups/${word}`;
  if (/sshPublicKeys?(\.\d+)?$/i.test(dotted)) {
    const blob = Buffer.concat([Buffer.from("\0\0\0\x0bssh-ed25519\0\0\0\x20"), digest]);
    return `ssh-ed25519 ${blob.toString("base64")}`;
  }
  return dotted === "sssd.config" ? `[domain/${word}]` : word;
}
