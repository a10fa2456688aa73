import * as core from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { NAME_LIMITS, shareVolumeName } from "../catalog/names";
import { checkArgs, isOutput } from "../common/check-args";
import type { RegistryArgs } from "../common/mirror";
import { childOptions, dependingOn, type Options } from "../common/options";
import { after } from "../common/ordering";
import { publishFacts } from "../common/resource-facts";
import { mapValues, sortedEntries } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { errorIf, type ValidationError } from "../validation/errors";
import { namespaceErrors } from "../validation/kubernetes";
import { nameErrors } from "../validation/names";
import { registryErrors } from "../validation/registry";
import { validation, type Validation } from "../validation/validation";
import { mountErrors, type Mount } from "./mount";
import { encryptedVolumeErrors, NOMINAL_SIZE, persistentVolumeSpec, STATIC_BINDING } from "./persistent-volume";
import { openVolume, prepareVolume } from "./prepare-volume";

/** A file system that pods mount through a PersistentVolumeClaim. */
export interface VolumeArgs {
  /** The file system and its mount options, such as an entry of the `mounts` of `SharedStorage`. */
  mount: pulumi.Input<Mount>;
  /**
   * Whether to set the root directory's mode to 0755 while it is still 0777, so that only root can create entries in
   * it. Default: false.
   */
  rootOwned?: boolean;
  /**
   * Whether to set the sticky bit on the root directory while its mode is still 0777, so that users cannot remove each
   * other's files. Default: false.
   */
  sticky?: boolean;
  /**
   * Whether to let every user read the root directory while it is empty and has mode 0750, as in a new Blob container.
   * The mount must be writable. Default: false.
   */
  worldReadable?: boolean;
  /**
   * The name of a directory to mount instead of the whole file system, such as `lab` for `.private/lab`. It is created
   * under `.private`, which only root can enter. Default: the whole file system.
   */
  privateFolder?: string;
}

/** The arguments of `MountVolumes`. */
export interface MountVolumesArgs extends RegistryArgs {
  /** The existing Kubernetes namespace in which the claims are created. */
  namespace: pulumi.Input<string>;
  /** The file systems, by name. */
  volumes: Record<string, VolumeArgs>;
}

/** Static PersistentVolumes, each with its PersistentVolumeClaim. Deleting them never deletes any files. */
export class MountVolumes extends pulumi.ComponentResource {
  /** The name of the claim for each entry of `volumes`. Each name resolves once pods can use the claim. */
  readonly claimNames: Record<string, pulumi.Output<string>>;

  constructor(name: string, args: MountVolumesArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("MountVolumes", name, args, validateMountVolumes);
    super("azure-slurm:index:MountVolumes", name, {}, opts);
    const options = childOptions(this, opts);

    this.claimNames = mapValues(args.volumes, (volume, key) => createVolume(name, key, args, volume, options));
    this.registerOutputs();
  }
}

function validateMountVolumes(args: MountVolumesArgs): Validation {
  return validation([
    ...sortedEntries(args.volumes).flatMap(([key, volume]) => prefixPaths(["volumes", key], volumeErrors(key, volume))),
    ...namespaceErrors(["namespace"], args.namespace),
    ...registryErrors(args.registry),
  ]);
}

function volumeErrors(key: string, volume: VolumeArgs): ValidationError[] {
  const { mount, rootOwned, sticky, worldReadable = false, privateFolder } = volume;
  const isContradictory = worldReadable && [rootOwned, sticky, privateFolder].some(Boolean);
  const contradiction = "This cannot be combined with rootOwned, sticky or privateFolder.";
  return [
    ...nameErrors([], key, NAME_LIMITS.share),
    ...(isPlain(mount) ? prefixPaths(["mount"], [...mountErrors(mount), ...encryptedVolumeErrors(mount)]) : []),
    ...errorIf(isContradictory, ["worldReadable"], worldReadable, contradiction),
    ...(privateFolder === undefined ? [] : nameErrors(["privateFolder"], privateFolder, NAME_LIMITS.label)),
  ];
}

/** A mount that is or contains an Output is checked once it resolves. */
function isPlain(mount: pulumi.Input<Mount> | undefined): mount is Mount {
  return mount !== undefined && !isOutput(mount) && !Object.values(mount).flat().some(isOutput);
}

function createVolume(
  name: string,
  key: string,
  { namespace, registry }: MountVolumesArgs,
  { mount, rootOwned, sticky, worldReadable, privateFolder }: VolumeArgs,
  options: Options,
): pulumi.Output<string> {
  const whole = createClaim(name, { share: key, claimName: shareVolumeName(key), namespace, mount }, options);
  const setup = { jobName: `setup-${key}`, namespace, claimName: whole, registry };
  if (worldReadable) return after(whole, openVolume(`${name}-${key}`, setup, options));

  const isRootOwned = rootOwned === true || privateFolder !== undefined;
  if (!isRootOwned && !sticky) return whole;

  const directory = privateFolder && `.private/${privateFolder}`;
  const job = prepareVolume(`${name}-${key}`, { ...setup, mode: isRootOwned ? "755" : "1777", directory }, options);
  if (directory === undefined) return after(whole, job);
  return createClaim(
    name,
    { share: key, claimName: `private-${key}`, namespace, mount, directory },
    dependingOn(options, job),
  );
}

interface ClaimSpec {
  readonly share: string;
  readonly claimName: string;
  readonly namespace: pulumi.Input<string>;
  readonly mount: pulumi.Input<Mount>;
  readonly directory?: string;
}

function createClaim(
  name: string,
  { share, claimName, namespace, mount, directory }: ClaimSpec,
  options: Options,
): pulumi.Output<string> {
  // PersistentVolumes are cluster-scoped. Neither part can contain a dot, so two namespaces never produce one name.
  const volumeName = pulumi.interpolate`${namespace}.${claimName}`;
  const spec = pulumi.output({ mount, namespace, volumeName }).apply((resolved) =>
    persistentVolumeSpec(resolved.mount, {
      volumeName: resolved.volumeName,
      claim: { namespace: resolved.namespace, name: claimName },
      directory,
    }),
  );
  const volume = new core.PersistentVolume(`${name}-${claimName}`, { metadata: { name: volumeName }, spec }, options);
  publishFacts(volume, { share });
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
