// The fields that only describe a resource, whatever its type. A row's own entries come first.
import { on, safe } from "./consequences";
import type { FieldChange } from "./row";

const TAGS = on(["tags"], safe("Tags only describe the resource."));
const LABELS = on(["metadata.labels"], safe("The object is labelled in place, and nothing restarts."));
const ANNOTATIONS = on(["metadata.annotations"], safe("The object is annotated in place, and nothing restarts."));
const API_VERSION = on(["apiVersion"], safe("Kubernetes serves the same object under both versions."));

/**
 * Tags count only in Azure, since elsewhere they can select firewall rules. Annotations count only on a kind that has
 * a row, since they are the settings of many others, such as an Ingress.
 */
export function descriptiveFieldsOf(token: string, hasRow: boolean): FieldChange[] {
  if (token.startsWith("azure-native:")) return [TAGS];
  if (!token.startsWith("kubernetes:")) return [];
  return hasRow ? [LABELS, API_VERSION, ANNOTATIONS] : [LABELS, API_VERSION];
}
