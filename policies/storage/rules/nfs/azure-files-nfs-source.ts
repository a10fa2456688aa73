import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { mountOption, shareOf } from "../../../reading/storage";

export const azureFilesNfsSource: ResourceRule = {
  id: "azure-files-nfs-source",
  level: "mandatory",
  severity: "high",
  reason:
    "Azure Files serves NFS 4.1 only, under its ordinary host name, and with the account's name at the head of the path.",
  fix: "Use the server <account>.file.core.windows.net, the path /<account>/<share>, and vers=4,minorversion=1.",
  kinds: [Kind.Volume],
  *check(volume) {
    const [server, path] = [volume.props.at("spec.nfs.server"), volume.props.at("spec.nfs.path")];
    const { account } = shareOf(volume);
    if (!server.isSet || account === undefined) return;
    if (server.matches(/\.privatelink\./)) yield server.violation("This is the private link's name.");
    if (!path.isUnknown && path.text()?.split("/")[1] !== account)
      yield path.violation("The path does not start with the account.");
    const version = mountOption(volume, "vers", "nfsvers");
    if (version && !["4", "4.1"].includes(version.value ?? ""))
      yield version.field.violation("Azure Files does not serve this version.");
  },
};
