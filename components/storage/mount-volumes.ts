import * as core from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { type RegistryArgs } from "../catalog/mirror";
import { NAME_LIMITS, shareVolumeName } from "../catalog/names";
import { childOptions, dependingOn, type Options } from "../common/options";
import { after } from "../common/ordering";
import { mapValues, sortedEntries } from "../util/collections";
import { errorIf, throwIfInvalid, type ValidationError } from "../validation/errors";
import { nameErrors } from "../validation/names";
import { registryErrors } from "../validation/registry";
import type { Mount } from "./mount";
import { NOMINAL_SIZE, persistentVolumeSpec, STATIC_BINDING } from "./persistent-volume";
import { openVolume, prepareVolume } from "./prepare-volume";

/** A file system for pods. */
export interface VolumeArgs {
  /** What to mount, and how. */
  mount: pulumi.Input<Mount>;
  /** Let only root create entries at the top, if the file system is still writable by all. Default: false. */
  rootOwned?: boolean;
  /** Set the sticky bit on the top, if it is writable by all, so that users cannot remove each other's files. Default: false. */
  sticky?: boolean;
  /** Let every user read the top, if it is empty and has the mode 0750, as a new Blob container does. The mount must be writable. Default: false. */
  worldReadable?: boolean;
  /** Give pods only the folder `.private/<this>`, which is created where only root can enter. Default: the whole. */
  privateFolder?: string;
}

/** The arguments of `MountVolumes`. */
export interface MountVolumesArgs extends RegistryArgs {
  /** The namespace of the claims, which must exist. */
  namespace: pulumi.Input<string>;
  /** The file systems, by name. */
  volumes: Record<string, VolumeArgs>;
}

/** Static PersistentVolumes, each with its claim. Deleting them never touches the files. */
export class MountVolumes extends pulumi.ComponentResource {
  /** The claim for each of `volumes`, available once pods can use it. */
  readonly claimNames: Record<string, pulumi.Output<string>>;

  constructor(name: string, args: MountVolumesArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`MountVolumes "${name}"`, [...volumeErrors(args), ...registryErrors(args.registry)]);
    super("azure-slurm:index:MountVolumes", name, {}, opts);
    const options = childOptions(this, opts);

    this.claimNames = mapValues(args.volumes, (volume, key) => createVolume(name, key, args, volume, options));
    this.registerOutputs();
  }
}

function volumeErrors({ volumes }: MountVolumesArgs): ValidationError[] {
  return sortedEntries(volumes).flatMap(([key, { rootOwned, sticky, worldReadable = false, privateFolder }]) => [
    ...errorIf(
      worldReadable && [rootOwned, sticky, privateFolder].some(Boolean),
      ["volumes", key, "worldReadable"],
      worldReadable,
      "This cannot be combined with rootOwned, sticky or privateFolder.",
    ),
    ...nameErrors(["volumes", key], key, NAME_LIMITS.share),
    ...(privateFolder === undefined
      ? []
      : nameErrors(["volumes", key, "privateFolder"], privateFolder, NAME_LIMITS.label)),
  ]);
}

function createVolume(
  name: string,
  key: string,
  { namespace, registry }: MountVolumesArgs,
  { mount, rootOwned, sticky, worldReadable, privateFolder }: VolumeArgs,
  options: Options,
): pulumi.Output<string> {
  const whole = createClaim(name, { claimName: shareVolumeName(key), namespace, mount }, options);
  const setup = { jobName: `setup-${key}`, namespace, claimName: whole, registry };
  if (worldReadable) return after(whole, openVolume(`${name}-${key}`, setup, options));

  const isClosed = rootOwned === true || privateFolder !== undefined;
  if (!isClosed && !sticky) return whole;

  const folder = privateFolder && `.private/${privateFolder}`;
  const job = prepareVolume(`${name}-${key}`, { ...setup, mode: isClosed ? "755" : "1777", folder }, options);
  if (folder === undefined) return after(whole, job);
  return createClaim(name, { claimName: `private-${key}`, namespace, mount, folder }, dependingOn(options, job));
}

interface ClaimSpec {
  readonly claimName: string;
  readonly namespace: pulumi.Input<string>;
  readonly mount: pulumi.Input<Mount>;
  readonly folder?: string;
}

function createClaim(
  name: string,
  { claimName, namespace, mount, folder }: ClaimSpec,
  options: Options,
): pulumi.Output<string> {
  // Volumes belong to no namespace. Neither part can hold a dot, so two clusters never arrive at one name.
  const volumeName = pulumi.interpolate`${namespace}.${claimName}`;
  const spec = pulumi.output({ mount, namespace, volumeName }).apply((resolved) =>
    persistentVolumeSpec(resolved.mount, {
      volumeName: resolved.volumeName,
      claim: { namespace: resolved.namespace, name: claimName },
      folder,
    }),
  );
  const volume = new core.PersistentVolume(`${name}-${claimName}`, { metadata: { name: volumeName }, spec }, options);
  const claim = new core.PersistentVolumeClaim(
    `${name}-${claimName}`,
    {
      metadata: { name: claimName, namespace },
      spec: { ...STATIC_BINDING, volumeName: after(volumeName, volume), resources: { requests: NOMINAL_SIZE } },
    },
    options,
  );
  return after(claimName, claim);
}
