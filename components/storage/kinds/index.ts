import type { ShareKind } from "../args";
import { BLOB_KIND } from "./blob";
import type { KindDefinition } from "./definition";
import { EXISTING_NFS_KIND } from "./existing-nfs";
import { FILES_KIND } from "./files";
import { LUSTRE_KIND } from "./lustre";
import { NETAPP_KIND } from "./netapp";

/** Add a new kind at the end: private endpoints are created in this order, each depending on the earlier ones. */
export const SHARE_KINDS: Readonly<Record<ShareKind, KindDefinition>> = {
  Files: FILES_KIND,
  NetApp: NETAPP_KIND,
  Lustre: LUSTRE_KIND,
  Blob: BLOB_KIND,
  ExistingNfs: EXISTING_NFS_KIND,
};

export const ALL_KINDS = Object.keys(SHARE_KINDS) as readonly ShareKind[];
