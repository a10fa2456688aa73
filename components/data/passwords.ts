import * as core from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { RandomPassword } from "@pulumi/random/randomPassword";
import type { SecretKeyRef } from "../common/kubernetes";
import type { Options } from "../common/options";
import { after } from "../common/ordering";
import { sortedEntries } from "../util/collections";
import type { ValidationError } from "../validation/errors";
import { versionErrors } from "../validation/password-version";

export interface Password {
  readonly value: pulumi.Output<string>;
  /** Resolves once the Secret contains the password. */
  readonly ref: pulumi.Output<SecretKeyRef>;
  /** Changes with the password, and reveals nothing about it. */
  readonly version: pulumi.Input<string>;
}

interface SecretSpec {
  readonly secretName: string;
  readonly namespace: pulumi.Input<string>;
  readonly labels?: Record<string, string>;
  readonly username?: string;
}

export function passwordVersionErrors(versions: Readonly<Record<string, number | undefined>>): ValidationError[] {
  return sortedEntries(versions).flatMap(([user, version]) => versionErrors(["passwordVersions", user], version));
}

/** Generates a password into a Kubernetes Secret, and rotates it whenever the version changes. */
export function generatePassword(name: string, spec: SecretSpec & { version?: number }, options: Options): Password {
  const version = String(spec.version ?? 1);
  // Letters and digits only: slurmdbd.conf cannot hold a `#`, nor ClickHouse's XML a `&` or `<`.
  const { result } = new RandomPassword(name, { length: 32, special: false, keepers: { version } }, options);
  return { value: pulumi.secret(result), ref: storePassword(name, spec, result, options), version };
}

export function storePassword(
  name: string,
  { secretName, namespace, labels, username }: SecretSpec,
  password: pulumi.Input<string>,
  options: Options,
): pulumi.Output<SecretKeyRef> {
  const secret = new core.Secret(
    name,
    {
      metadata: { name: secretName, namespace, labels },
      stringData: { password, ...(username !== undefined && { username }) },
    },
    options,
  );
  return after({ name: secretName, key: "password" }, secret);
}
