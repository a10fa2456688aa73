import type * as keyvault from "@pulumi/azure-native/keyvault";
import * as pulumi from "@pulumi/pulumi";
import { RandomPassword } from "@pulumi/random/randomPassword";
import { PrivateKey } from "@pulumi/tls/privateKey";
import type { Options } from "../../common/options";
import { secretStore } from "../vault-secret";
import type { CycleCloudServerArgs } from "./args";

export interface Credentials {
  readonly password: pulumi.Output<string>;
  readonly passwordVersion: string;
  readonly publicKey: pulumi.Output<string>;
  readonly privateKey?: pulumi.Output<string>;
  readonly secrets: { password: keyvault.Secret; publicKey: keyvault.Secret; privateKey?: keyvault.Secret };
}

/** CycleCloud requires all four character classes. These symbols are safe to paste into a shell. */
const COMPLEXITY = { minLower: 1, minUpper: 1, minNumeric: 1, minSpecial: 1, overrideSpecial: "_.+" };

export function createCredentials(name: string, args: CycleCloudServerArgs, options: Options): Credentials {
  const passwordVersion = String(args.passwordVersion ?? 1);
  const keepers = { version: passwordVersion };
  const password = pulumi.secret(new RandomPassword(name, { length: 32, ...COMPLEXITY, keepers }, options).result);
  const { publicKey, privateKey } = keyPair(name, args, options);
  const store = secretStore(args.vault, options);
  const secrets = {
    password: store(`${name}-password`, password),
    publicKey: store(`${name}-public-key`, publicKey),
    privateKey: privateKey && store(`${name}-private-key`, privateKey),
  };
  return { password, passwordVersion, publicKey, privateKey, secrets };
}

function keyPair(
  name: string,
  { sshPublicKey }: CycleCloudServerArgs,
  options: Options,
): Pick<Credentials, "publicKey" | "privateKey"> {
  if (sshPublicKey !== undefined) return { publicKey: pulumi.output(sshPublicKey.trim()) };
  const pair = new PrivateKey(name, { algorithm: "RSA", rsaBits: 4096 }, options);
  return {
    publicKey: pair.publicKeyOpenssh.apply((key) => key.trim()),
    privateKey: pulumi.secret(pair.privateKeyOpenssh),
  };
}
