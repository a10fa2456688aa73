import { X509Certificate } from "node:crypto";
import { SECRET_MASK } from "../util/text";
import { invalid, type ValidationError } from "./errors";

export function certificateErrors(pem: string): ValidationError[] {
  if (pem.includes("PRIVATE KEY")) {
    return [invalid(["caCertificate"], SECRET_MASK, "This holds a private key. Give only certificates.")];
  }
  try {
    new X509Certificate(pem);
    return [];
  } catch {
    return [
      invalid(["caCertificate"], pem, "This is not a certificate. Give the text of a PEM file, line breaks too."),
    ];
  }
}
