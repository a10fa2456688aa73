import { decodeScript } from "../../../../components/util/credentials";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { plainCredentials, scriptHoldsCredential } from "../../../reading/credentials";
import { machineProfile } from "../../../reading/machines";

export const credentialsInCustomData: ResourceRule = {
  id: "credentials-in-custom-data",
  level: "mandatory",
  severity: "high",
  reason:
    "A VM's custom data, user data and scripts are not secret: processes on the VM, or anyone who can read them " +
    "through the Azure API, see the credentials in them.",
  fix:
    "Have the VM read the credential from Key Vault with its managed identity, " +
    "or pass it in protectedParameters or protectedSettings.",
  covers: ["Azure.VM.ScriptExtensions", "CKV_AZURE_45"],
  kinds: [Kind.VirtualMachine, Kind.ScaleSet, Kind.VmExtension, Kind.RunCommand],
  *check(resource) {
    const { props } = resource;
    const profile = machineProfile(resource);
    const encoded = [profile.at("osProfile.customData"), profile.at("userData"), props.at("settings.script")];
    const plain = [props.at("source.script"), props.at("settings.commandToExecute")];
    const leaks = [
      ...encoded.filter((field) => scriptHoldsCredential(decodeScript(field.text() ?? ""))),
      ...plain.filter((field) => scriptHoldsCredential(field.text() ?? "")),
      ...plainCredentials(props.at("parameters")),
    ];
    for (const field of leaks) yield field.violation("This field contains a credential.");
  },
};
