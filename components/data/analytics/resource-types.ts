// The fields of the ClickHouse operator's custom resources that the components set.
import type { input } from "@pulumi/kubernetes/types";
import type * as pulumi from "@pulumi/pulumi";
import type { SecretKeyRef } from "../../common/kubernetes";

export interface FromSecret {
  valueFrom: { secretKeyRef: pulumi.Input<SecretKeyRef> };
}

/** ClickHouse settings as a flat map, whose keys are XML paths such as `logger/level`. */
export type Settings = Record<string, FromSecret | pulumi.Input<string> | string[]>;

export interface PodTemplate {
  name: string;
  metadata?: { labels?: Record<string, string>; annotations?: Record<string, pulumi.Input<string>> };
  podDistribution?: { type: "ShardAntiAffinity" }[];
  spec: input.core.v1.PodSpec;
}

export interface Templates {
  defaults: {
    storageManagement?: { provisioner: "Operator"; reclaimPolicy: "Retain" };
    templates: { podTemplate: string; dataVolumeClaimTemplate?: string; serviceTemplate?: string };
  };
  templates: {
    podTemplates: PodTemplate[];
    volumeClaimTemplates?: { name: string; spec: input.core.v1.PersistentVolumeClaimSpec }[];
    serviceTemplates?: { name: string; generateName: string; spec: input.core.v1.ServiceSpec }[];
  };
}

export interface InstallationSpec extends Templates {
  configuration: {
    clusters: {
      name: string;
      secret: FromSecret | { auto: "true" };
      secure?: "yes";
      insecure?: "no";
      layout: { shardsCount: number; replicasCount: number };
    }[];
    zookeeper?: { nodes: { host: pulumi.Input<string>; port: number }[] };
    users: Settings;
    profiles: Settings;
    files?: Record<string, string>;
    settings: pulumi.Input<Settings>;
  };
}

export interface KeeperSpec extends Templates {
  configuration: { clusters: { name: string; layout: { replicasCount: number } }[] };
}

export function fromSecret(secretKeyRef: pulumi.Input<SecretKeyRef>): FromSecret {
  return { valueFrom: { secretKeyRef } };
}
