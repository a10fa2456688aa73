// What the pods of ClickHouse, of Keeper and of the job history have in common.
import type * as pulumi from "@pulumi/pulumi";
import { CLICKHOUSE } from "../../catalog/databases";
import { waitFor } from "../../common/kubernetes";
import type { PodTemplate, Templates } from "./resource-types";

const POD_TEMPLATE = "server";
const VOLUME_TEMPLATE = "data";

export const UNTIL_COMPLETED = waitFor("jsonpath={.status.status}=Completed", 40);

export const AS_CLICKHOUSE_USER = {
  runAsNonRoot: true,
  runAsUser: CLICKHOUSE.uid,
  runAsGroup: CLICKHOUSE.uid,
  fsGroup: CLICKHOUSE.uid,
  fsGroupChangePolicy: "OnRootMismatch",
};

export interface Disk {
  readonly storageClassName: pulumi.Input<string>;
  readonly size: string;
}

/** Declares the templates and makes them the defaults. The operator creates the claims, so they can grow in place. */
export function usingTemplates(pod: Omit<PodTemplate, "name">, disk: Disk | undefined): Templates {
  const podTemplates = [{ name: POD_TEMPLATE, ...pod }];
  if (!disk) return { defaults: { templates: { podTemplate: POD_TEMPLATE } }, templates: { podTemplates } };
  const claim = {
    storageClassName: disk.storageClassName,
    accessModes: ["ReadWriteOnce"],
    resources: { requests: { storage: disk.size } },
  };
  return {
    defaults: {
      storageManagement: { provisioner: "Operator", reclaimPolicy: "Retain" },
      templates: { podTemplate: POD_TEMPLATE, dataVolumeClaimTemplate: VOLUME_TEMPLATE },
    },
    templates: { podTemplates, volumeClaimTemplates: [{ name: VOLUME_TEMPLATE, spec: claim }] },
  };
}
