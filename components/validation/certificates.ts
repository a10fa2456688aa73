import { X509Certificate } from "node:crypto";
import { SECRET_MASK } from "../util/text";
import { KEEP_LINE_BREAKS } from "./advice";
import { invalid, type ValidationError } from "./errors";

export function certificateErrors(pem: string): ValidationError[] {
  if (pem.includes("PRIVATE KEY")) {
    return [
      invalid(
        ["caCertificate"],
        SECRET_MASK,
        "This contains a private key. A CA bundle must contain only certificates.",
      ),
    ];
  }
  try {
    new X509Certificate(pem);
    return [];
  } catch {
    return [invalid(["caCertificate"], pem, `Expected a PEM certificate, with its line breaks. ${KEEP_LINE_BREAKS}`)];
  }
}
