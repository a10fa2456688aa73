import { findCredentials, pathsOf, type Credential } from "../../components/util/credentials";
import { SECRET_MASK } from "../../components/util/text";
import { Field } from "../engine/field";
import type { Resource } from "../engine/resource";

/**
 * Whether the rules about manifests and Helm values report a credential. They block, so they leave out guesses, and
 * statements in embedded scripts, whose language they do not know.
 */
export function isPlainCredential({ confidence, by }: Credential): boolean {
  return confidence === "certain" && by !== "script";
}

/** The fields at or below `root` that hold a credential in plain text, with their values masked. */
export function plainCredentials(root: Field): Field[] {
  const credentials = findCredentials(root.raw, root.path).filter(isPlainCredential);
  return pathsOf(credentials).map((path) => new Field(SECRET_MASK, path));
}

/** Whether a script or a cloud-config contains a literal credential. */
export function scriptHoldsCredential(script: string): boolean {
  return findCredentials(script).some(({ confidence }) => confidence === "certain");
}

/** The entries of a Kubernetes Secret, decoded. */
export function secretEntries({ props }: Resource): { field: Field; text: string }[] {
  return [
    ...props
      .at("stringData")
      .members()
      .map((field) => ({ field, text: field.text() ?? "" })),
    ...props
      .at("data")
      .members()
      .map((field) => ({ field, text: Buffer.from(field.text() ?? "", "base64").toString() })),
  ];
}
