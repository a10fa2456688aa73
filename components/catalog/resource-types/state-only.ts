// Resources that exist only in Pulumi's state: providers and generated values.
import { on, safe } from "./consequences";
import type { Rows } from "./row";

const FORGETS_PROVIDER = safe("A provider is only configuration. Changes to its resources are listed separately.");
const FORGETS_VALUE = safe("The value exists only in Pulumi's state. Changes to what uses it are listed separately.");

const GENERATED_VALUE = {
  internal: true,
  replaceOnChanges: ["keepers"],
  onDelete: FORGETS_VALUE,
  fields: [on(["keepers"], safe("A new value is generated, and what uses it restarts. The old value stops working."))],
} as const;

export const STATE_ONLY_TYPES = {
  AzureProvider: { token: "pulumi:providers:azure-native", internal: true, onDelete: FORGETS_PROVIDER },
  KubernetesProvider: { token: "pulumi:providers:kubernetes", onDelete: FORGETS_PROVIDER },

  RandomPassword: { token: "random:index/randomPassword:RandomPassword", ...GENERATED_VALUE },
  RandomString: { token: "random:index/randomString:RandomString", ...GENERATED_VALUE },
  RandomId: {
    token: "random:index/randomId:RandomId",
    ...GENERATED_VALUE,
    fields: [on(["keepers"], safe("It only triggers a replacement of the resource that depends on it."))],
  },
  PrivateKey: { token: "tls:index/privateKey:PrivateKey", internal: true, onDelete: FORGETS_VALUE },
} as const satisfies Rows;
