import * as core from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { RandomString } from "@pulumi/random/randomString";
import type { Options } from "../../common/options";
import { after } from "../../common/ordering";
import { checksum } from "../../util/checksum";
import type { SlurmClusterArgs } from "../args";
import type { SssdReferences } from "../resource-types";

/**
 * Stores the SSSD settings. SSSD reads them only at startup, so the Secret's name changes with them, which restarts the
 * pods.
 */
export function storeSssdSettings(name: string, args: SlurmClusterArgs, options: Options): SssdReferences | undefined {
  if (!args.sssd) return undefined;
  const { namespace } = args;
  const { caCertificate } = args.sssd;
  const config = pulumi.secret(args.sssd.config);
  // The version is random, because a hash of the settings would let a weak password be guessed.
  const keepers = { config, caCertificate: checksum(caCertificate ?? "") };
  const version = new RandomString(`${name}-sssd`, { length: 8, special: false, upper: false, keepers }, options);
  const secretName = pulumi.unsecret(pulumi.interpolate`sssd-${version.result}`);
  const secret = new core.Secret(
    `${name}-sssd`,
    { metadata: { name: secretName, namespace }, stringData: { "sssd.conf": config } },
    options,
  );
  const sssdConfSecretRefName = after(secretName, secret);
  if (caCertificate === undefined) return { sssdConfSecretRefName };
  const metadata = { name: "sssd-ca", namespace };
  const caBundle = new core.ConfigMap(`${name}-sssd`, { metadata, data: { "ca.crt": caCertificate } }, options);
  return { sssdConfSecretRefName, sssdLdapCAConfigMapRefName: after(metadata.name, caBundle) };
}
