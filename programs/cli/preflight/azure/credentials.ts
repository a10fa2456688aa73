// The ways to sign in without the Azure CLI, in the order in which the azure-native provider tries them.
import {
  ClientAssertionCredential,
  ClientCertificateCredential,
  ClientSecretCredential,
  ManagedIdentityCredential,
  type TokenCredential,
} from "@azure/identity";
import { TOKEN_EXCHANGE_AUDIENCE } from "../../../../components/catalog/job-identity";
import { readBytes, readTextFile } from "../../../../components/util/files/read-file";
import { isHttpsUrl, type Connection, type Endpoints } from "./endpoints";
import type { ProviderSettings, Setting } from "./provider-settings";
import { messageOf, Reader } from "./reader";
import { requiredText } from "./replies";

const MAX_FILE_BYTES = 2 ** 20;

/** Undefined if the settings ask for no method, which leaves the Azure CLI. Nothing is ever tried in turn. */
export function configuredCredential(
  settings: ProviderSettings,
  { authorityHost }: Endpoints,
  connection: Connection,
): TokenCredential | undefined {
  const disableInstanceDiscovery = settings.isOn("disableInstanceDiscovery");
  const options = { ...connection.clientOptions, authorityHost, disableInstanceDiscovery };
  const application = (method: string): [tenantId: string, clientId: string] => {
    const tenantId = settings.require("tenantId", method);
    if (!/^[a-z\d.-]+$/i.test(tenantId)) throw settings.error("tenantId", "Expected a GUID or a domain name.");
    return [tenantId, settings.require("clientId", method)];
  };

  if (settings.get("clientCertificatePath") !== undefined) {
    const certificatePassword = settings.get("clientCertificatePassword");
    const certificate = { certificate: readCertificate(settings), certificatePassword };
    return new ClientCertificateCredential(...application("a certificate"), certificate, options);
  }
  const secret = settings.get("clientSecret");
  if (secret !== undefined) return new ClientSecretCredential(...application("a client secret"), secret, options);
  if (settings.isOn("useOidc"))
    return new ClientAssertionCredential(...application("OIDC"), oidcAssertion(settings, connection), options);
  if (settings.isOn("useMsi")) return new ManagedIdentityCredential({ clientId: settings.get("clientId") });
  return undefined;
}

function readCertificate(settings: ProviderSettings): string {
  const text = readSetFile(settings, "clientCertificatePath", readBytes).toString();
  if (text.includes("-----BEGIN ")) return text;
  const message =
    "Azure's SDK for Node reads only PEM, which Pulumi reads too. " +
    "Convert the file with `openssl pkcs12 -in FILE.pfx -out FILE.pem -nodes`.";
  throw settings.error("clientCertificatePath", message);
}

function oidcAssertion(settings: ProviderSettings, connection: Connection): () => Promise<string> {
  const hasFile = (): boolean => settings.get("oidcTokenFilePath") !== undefined;
  const token =
    settings.get("oidcToken") ?? (hasFile() ? readSetFile(settings, "oidcTokenFilePath", readTextFile) : "");
  if (token !== "") return () => Promise.resolve(token.trim());

  const method = "OIDC, without a token or its file,";
  const url = settings.require("oidcRequestUrl", method);
  if (!isHttpsUrl(url)) throw settings.error("oidcRequestUrl", "Expected an https:// URL.");
  const bearer = { token: settings.require("oidcRequestToken", method), expiresOnTimestamp: Infinity };
  const { origin, pathname, searchParams } = new URL(url);
  const issuer = new Reader({
    endpoint: origin,
    credential: { getToken: () => Promise.resolve(bearer) },
    ...connection,
  });
  const query = {
    ...Object.fromEntries(searchParams),
    audience: settings.get("oidcAudience") ?? TOKEN_EXCHANGE_AUDIENCE,
  };
  return async () => requiredText(await issuer.get(decodeURIComponent(pathname), query), "value");
}

function readSetFile<T>(settings: ProviderSettings, setting: Setting, read: (file: string, limit: number) => T): T {
  const file = settings.get(setting) ?? "";
  try {
    return read(file, MAX_FILE_BYTES);
  } catch (error) {
    throw settings.error(setting, messageOf(error));
  }
}
