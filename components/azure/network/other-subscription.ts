import { Provider, type ProviderArgs } from "@pulumi/azure-native/provider";
import * as pulumi from "@pulumi/pulumi";
import { cloudOf } from "../../catalog/clouds";

/** Every key is required, so that the compiler reports a setting that a new version of the SDK adds. */
type Settings = { [Key in Exclude<keyof ProviderArgs, "subscriptionId" | "location">]: ProviderArgs[Key] };

/** A provider for another subscription. Like the default one, it authenticates by stack config or the environment. */
export function providerFor(
  name: string,
  subscriptionId: pulumi.Input<string>,
  parent: pulumi.Resource | undefined,
): Provider {
  return new Provider(name, { ...defaultSettings(), subscriptionId }, { parent });
}

/** An explicit provider reads the environment by itself, but not the stack's config. */
function defaultSettings(): Settings {
  const config = new pulumi.Config("azure-native");
  return {
    environment: cloudName(config),
    metadataHost: config.get("metadataHost"),
    disableInstanceDiscovery: config.getBoolean("disableInstanceDiscovery"),
    tenantId: config.getSecret("tenantId"),
    auxiliaryTenantIds: config.getSecretObject<string[]>("auxiliaryTenantIds"),
    clientId: config.getSecret("clientId"),
    clientSecret: config.getSecret("clientSecret"),
    clientCertificatePath: config.getSecret("clientCertificatePath"),
    clientCertificatePassword: config.getSecret("clientCertificatePassword"),
    useOidc: config.getBoolean("useOidc"),
    oidcToken: config.getSecret("oidcToken"),
    oidcTokenFilePath: config.getSecret("oidcTokenFilePath"),
    oidcRequestUrl: config.getSecret("oidcRequestUrl"),
    oidcRequestToken: config.getSecret("oidcRequestToken"),
    useMsi: config.getBoolean("useMsi"),
    msiEndpoint: config.getSecret("msiEndpoint"),
    useDefaultAzureCredential: config.getBoolean("useDefaultAzureCredential"),
    partnerId: config.getSecret("partnerId"),
    disablePulumiPartnerId: config.getBoolean("disablePulumiPartnerId"),
  };
}

/**
 * The SDK defaults to "public", which overrides the environment variables. If nothing names a cloud, the default
 * provider uses the Azure CLI's, which must be the cloud of the region.
 */
function cloudName(config: pulumi.Config): string {
  const { ARM_ENVIRONMENT, AZURE_ENVIRONMENT } = process.env;
  const named = [config.get("environment"), ARM_ENVIRONMENT, AZURE_ENVIRONMENT].find(Boolean);
  return named ?? cloudOf(config.get("location") ?? "").providerName;
}
