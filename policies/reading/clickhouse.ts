import type { Field } from "../engine/field";
import { Kind } from "../engine/kinds";
import type { Resource } from "../engine/resource";

/** Matches the user settings that set a password: plain or hashed, directly or from a Secret. */
export const PASSWORD_SETTING = /^(k8s_secret_(env_)?)?password(_sha256_hex|_double_sha1_hex)?$/;

export function clustersOf({ props }: Resource): Field[] {
  return props.at("spec.configuration.clusters").items();
}

/** A cluster's numbers of shards and replicas, whether its layout gives counts or lists. */
export function layoutOf(cluster: Field): { shards: number; replicas: number } {
  const size = (parent: Field, list: string): number =>
    Math.max(parent.at(`${list}Count`).number(1), parent.at(list).items().length);
  const layout = cluster.at("layout");
  const largestSize = (list: string, across: string): number =>
    layout
      .at(across)
      .items()
      .reduce((largest, entry) => Math.max(largest, size(entry, list)), size(layout, list));
  return { shards: largestSize("shards", "replicas"), replicas: largestSize("replicas", "shards") };
}

/** The entries of `spec.configuration.users`, with each key split into the user name and the setting's path. */
export function userSettings({ props }: Resource): { user: string; setting: string; field: Field }[] {
  return props
    .at("spec.configuration.users")
    .members()
    .map((field) => {
      const [user = "", ...steps] = field.key.split("/");
      return { user, setting: steps.join("/"), field };
    });
}

/** The references to templates whose key matches, in `spec.defaults` and in every cluster, shard and replica. */
export function templateUses({ props }: Resource, keys: RegExp): Field[] {
  return [props.at("spec.defaults"), props.at("spec.configuration.clusters")]
    .flatMap((field) => field.descendants())
    .filter(({ path, key }) => path.at(-2) === "templates" && keys.test(key))
    .flatMap((use) => use.items());
}

/** Whether an installation inherits from ClickHouseInstallationTemplates, whose contents the rules do not read. */
export function usesOtherTemplates({ props }: Resource): boolean {
  return !props.at("spec.useTemplates").isEmpty;
}

export function podTemplatesOf({ props }: Resource): Field[] {
  return props.at("spec.templates.podTemplates").items();
}

/** The volume mounts at the data directory of ClickHouse or Keeper, each with the spec of its pod. */
export function dataMounts(resource: Resource): { mount: Field; pod: Field }[] {
  const directory =
    resource.kind === Kind.Keeper ? /^\/var\/lib\/clickhouse-keeper\/?$/ : /^\/var\/lib\/clickhouse\/?$/;
  return podTemplatesOf(resource).flatMap((template) => {
    const pod = template.at("spec");
    const mounts = pod
      .at("containers")
      .items()
      .flatMap((container) => container.at("volumeMounts").items());
    return mounts.filter((mount) => mount.at("mountPath").matches(directory)).map((mount) => ({ mount, pod }));
  });
}
