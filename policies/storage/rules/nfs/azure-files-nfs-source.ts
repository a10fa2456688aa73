import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { mountOption, shareOf } from "../../../reading/storage";

export const azureFilesNfsSource: ResourceRule = {
  id: "azure-files-nfs-source",
  level: "mandatory",
  severity: "high",
  reason:
    "Azure Files serves only NFS 4.1, under the storage account's regular host name, and with the account name as " +
    "the first segment of the path.",
  fix:
    "Set spec.nfs.server to <account>.file.core.windows.net and spec.nfs.path to /<account>/<share>, " +
    "and mount with vers=4,minorversion=1.",
  kinds: [Kind.Volume],
  *check(volume) {
    const server = volume.props.at("spec.nfs.server");
    const path = volume.props.at("spec.nfs.path");
    const { account } = shareOf(volume);
    if (!server.isSet || account === undefined) return;
    if (server.matches(/\.privatelink\./))
      yield server.violation("The server is the privatelink alias, not the storage account's host name.");
    if (!path.isUnknown && path.text()?.split("/")[1] !== account)
      yield path.violation("The path does not start with the storage account's name.");
    const version = mountOption(volume, "vers", "nfsvers");
    if (version && !["4", "4.1"].includes(version.value ?? ""))
      yield version.field.violation("Azure Files does not support this NFS version.");
  },
};
