import { slurmBuild } from "../catalog/slurm-versions";
import {
  DEFAULT_JAIL_VERSION,
  DEFAULT_SLURM_VERSION,
  JAIL_CUDA_VERSION,
  SOPERATOR_REGISTRY,
  SSSD_TAG,
} from "../catalog/versions";
import { mirrored, type RegistryArgs } from "../common/mirror";
import type { SlurmSettings } from "./args";

export interface Image {
  readonly repository: string;
  readonly tag: string;
}

export type SlurmImages = Record<
  "slurmctld" | "slurmdbd" | "slurmrestd" | "slurmd" | "sshd" | "munge" | "exporter" | "sconfigcontroller" | "sssd",
  Image
>;

/** The parts of a cluster, in the order in which they are upgraded. The login nodes are upgraded with the workers. */
const STAGES = ["accounting", "controller", "workers"] as const;

export function slurmImages(settings: SlurmSettings & RegistryArgs, part: (typeof STAGES)[number]): SlurmImages {
  const { version = DEFAULT_SLURM_VERSION, upgrade } = settings;
  const keepsOldVersion = upgrade !== undefined && STAGES.indexOf(part) > STAGES.indexOf(upgrade.stage);
  const { slurm, soperator } = slurmBuild(keepsOldVersion ? upgrade.from : version);
  const image = (name: string, tag = `${soperator}-slurm${slurm}`): Image => ({
    repository: mirrored(`${SOPERATOR_REGISTRY}/${name}`, settings),
    tag,
  });
  return {
    slurmctld: image("controller_slurmctld"),
    slurmdbd: image("controller_slurmdbd"),
    slurmrestd: image("slurmrestd"),
    slurmd: image("worker_slurmd"),
    sshd: image("login_sshd"),
    munge: image("munge"),
    exporter: image("soperator-exporter"),
    sconfigcontroller: image("sconfigcontroller", soperator),
    sssd: image("sssd", SSSD_TAG),
  };
}

export function jailImage(settings: SlurmSettings & RegistryArgs): string {
  const { slurm, soperator } = slurmBuild(settings.jailVersion ?? DEFAULT_JAIL_VERSION);
  return mirrored(`${SOPERATOR_REGISTRY}/populate_jail:${soperator}-slurm${slurm}-cuda${JAIL_CUDA_VERSION}`, settings);
}

export function imageReference({ repository, tag }: Image): string {
  return `${repository}:${tag}`;
}
