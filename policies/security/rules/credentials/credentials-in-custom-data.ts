import { gunzipSync } from "node:zlib";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { plainCredentials, scriptHoldsCredential } from "../../../reading/credentials";
import { machineProfile } from "../../../reading/machines";

const MAX_UNPACKED_BYTES = 2 ** 22;

/** cloud-init takes its base64 with or without gzip. */
function decode(base64: string): string {
  const bytes = Buffer.from(base64, "base64");
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES }).toString();
  } catch {
    return bytes.toString();
  }
}

export const credentialsInCustomData: ResourceRule = {
  id: "credentials-in-custom-data",
  level: "mandatory",
  severity: "high",
  reason: "Custom data and scripts can be read through Azure's API, and by processes on the VM.",
  fix: "Let the VM read it from Key Vault with its managed identity, or pass it as a protected parameter.",
  covers: ["Azure.VM.ScriptExtensions", "CKV_AZURE_45"],
  kinds: [Kind.VirtualMachine, Kind.ScaleSet, Kind.VmExtension, Kind.RunCommand],
  *check(resource) {
    const [profile, { props }] = [machineProfile(resource), resource];
    const encoded = [profile.at("osProfile.customData"), profile.at("userData"), props.at("settings.script")];
    const plain = [props.at("source.script"), props.at("settings.commandToExecute")];
    const leaks = [
      ...encoded.filter((field) => scriptHoldsCredential(decode(field.text() ?? ""))),
      ...plain.filter((field) => scriptHoldsCredential(field.text() ?? "")),
      ...plainCredentials(props.at("parameters")),
    ];
    for (const field of leaks) yield field.violation("A credential is written into this.");
  },
};
