/** The fields that identify a Kubernetes object. Changing either replaces it. */
export const NAME_AND_NAMESPACE = ["metadata.name", "metadata.namespace"];
