// Resources that exist only in Pulumi's state: providers and generated values.
import { isOneOfOurs } from "./conditions";
import { on, provided, safe, unclassified, UNKNOWN_FIELD } from "./consequences";
import { asText } from "./inputs";
import type { Rows } from "./row";

const FORGETS_PROVIDER = safe("A provider is only configuration. Changes to its resources are listed separately.");

const MOVES_RESOURCES = safe("What this setting does to the provider's resources is listed separately.");
const UNKNOWN_SETTING = unclassified("What this setting does to the provider's resources is not known.");

const AZURE_SIGN_IN = [
  "auxiliaryTenantIds",
  "clientCertificatePassword",
  "clientCertificatePath",
  "clientId",
  "clientSecret",
  "msiEndpoint",
  "oidcRequestToken",
  "oidcRequestUrl",
  "oidcToken",
  "oidcTokenFilePath",
  "tenantId",
  "useDefaultAzureCredential",
  "useMsi",
  "useOidc",
];

/** For each provider that we know, the settings that decide where it puts its resources. */
export const PLACEMENT_KEYS = {
  "azure-native": ["subscriptionId", "location"],
  kubernetes: ["clusterIdentifier", "kubeconfig", "context", "cluster", "namespace", "renderYamlToDirectory"],
};

/** A plan neither knows nor shows a generated value, so it cannot follow one through another program. */
const GENERATED_VALUE = {
  internal: true,
  onDelete: unclassified("The value is lost. Whatever is named after it, or signs in with it, may be affected."),
  deletionCases: [
    provided(
      isOneOfOurs,
      safe("The value exists only in Pulumi's state. Changes to what uses it are listed separately."),
    ),
  ],
  otherFields: UNKNOWN_FIELD,
} as const;

const RANDOM_VALUE = {
  ...GENERATED_VALUE,
  replaceOnChanges: ["keepers"],
  fields: [on(["keepers"], safe("A new value is generated, and what uses it restarts. The old value stops working."))],
} as const;

export const STATE_ONLY_TYPES = {
  AzureProvider: {
    token: "pulumi:providers:azure-native",
    internal: true,
    onDelete: FORGETS_PROVIDER,
    fields: [
      on(PLACEMENT_KEYS["azure-native"], MOVES_RESOURCES),
      on(AZURE_SIGN_IN, safe("This only changes how Pulumi signs in.")),
      on(["partnerId", "disablePulumiPartnerId"], safe("This only changes to whom Azure attributes the usage.")),
    ],
    otherFields: UNKNOWN_SETTING,
  },
  KubernetesProvider: {
    token: "pulumi:providers:kubernetes",
    onDelete: FORGETS_PROVIDER,
    fields: [
      on(PLACEMENT_KEYS.kubernetes, MOVES_RESOURCES),
      on(
        ["enableConfigMapMutable", "enableSecretMutable"],
        safe("New contents now update these objects, instead of replacing them."),
        (_, next) => asText(next) === "true",
      ),
    ],
    otherFields: UNKNOWN_SETTING,
  },

  RandomPassword: { token: "random:index/randomPassword:RandomPassword", ...RANDOM_VALUE },
  RandomString: { token: "random:index/randomString:RandomString", ...RANDOM_VALUE },
  RandomId: {
    token: "random:index/randomId:RandomId",
    ...RANDOM_VALUE,
    fields: [on(["keepers"], safe("It only triggers a replacement of the resource that depends on it."))],
  },
  PrivateKey: { token: "tls:index/privateKey:PrivateKey", ...GENERATED_VALUE },
} as const satisfies Rows;
