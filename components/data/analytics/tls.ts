import * as pulumi from "@pulumi/pulumi";
import { CLICKHOUSE } from "../../catalog/databases";
import { createCustomResource, waitFor } from "../../common/kubernetes";
import { dependingOn, type Options } from "../../common/options";
import { after } from "../../common/ordering";
import type { AnalyticsDatabaseArgs } from "./args";
import { hostNames, serviceName } from "./layout";
import type { Settings } from "./resource-types";

/** Where the servers and the job history's pods mount the certificate's Secret. `client-tls.xml` has this path too. */
export const TLS_DIRECTORY = "/etc/analytics-tls";

export const TLS_SETTINGS: Settings = {
  https_port: String(CLICKHOUSE.tlsPorts.http),
  tcp_port_secure: String(CLICKHOUSE.tlsPorts.native),
  "openSSL/server/certificateFile": `${TLS_DIRECTORY}/tls.crt`,
  "openSSL/server/privateKeyFile": `${TLS_DIRECTORY}/tls.key`,
  "openSSL/server/verificationMode": "none",
  "openSSL/server/disableProtocols": "sslv2,sslv3,tlsv1,tlsv1_1",
  // The servers are each other's clients, and Blob storage needs the public CAs.
  "openSSL/client/caConfig": `${TLS_DIRECTORY}/ca.crt`,
  "openSSL/client/loadDefaultCAFile": "true",
};

const TEN_YEARS = `${10 * 365 * 24}h`;

/**
 * Has cert-manager issue the servers' certificate, and returns the name of its Secret. The certificate is renewed
 * often, so it is signed by a long-lived CA of its own, which clients can keep trusting.
 */
export function createCertificate(name: string, args: AnalyticsDatabaseArgs, options: Options): pulumi.Output<string> {
  let previous: pulumi.Resource[] = [];
  const next = (kind: "Issuer" | "Certificate", role: string, spec: object): string => {
    const metadata = {
      name: `${args.name}-${role}`,
      namespace: args.namespace,
      annotations: waitFor("condition=Ready", 10),
    };
    const manifest = { apiVersion: "cert-manager.io/v1", kind, metadata, spec };
    previous = [createCustomResource(`${name}-${role}`, manifest, dependingOn(options, ...previous))];
    return metadata.name;
  };
  const caSecret = `${args.name}-ca`;
  const serverSecret = `${args.name}-tls`;

  const selfSigner = next("Issuer", "self-signed", { selfSigned: {} });
  next("Certificate", "ca", {
    isCA: true,
    commonName: caSecret,
    duration: TEN_YEARS,
    privateKey: { rotationPolicy: "Never" },
    secretName: caSecret,
    issuerRef: { name: selfSigner },
  });
  const caIssuer = next("Issuer", "ca", { ca: { secretName: caSecret } });
  next("Certificate", "tls", { dnsNames: dnsNames(args), secretName: serverSecret, issuerRef: { name: caIssuer } });
  return after(serverSecret, ...previous);
}

/** Every DNS name of each Service, and `localhost` for `kubectl port-forward`. */
function dnsNames(args: AnalyticsDatabaseArgs): pulumi.Output<string[]> {
  return pulumi.output(args.namespace).apply((namespace) => {
    const domains = ["", `.${namespace}`, `.${namespace}.svc`, `.${namespace}.svc.cluster.local`];
    const services = [serviceName(args.name), ...hostNames(args)];
    return [...services.flatMap((service) => domains.map((domain) => service + domain)), "localhost"];
  });
}
