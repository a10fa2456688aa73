// A double of the Kubernetes provider that accepts any object, for tests of what happens in Azure.
import { assertAdmitted } from "./azure/races";
import { azureStore } from "./azure/store";
import { replacingFields } from "./kubernetes-replacements";
import { serveProvider } from "./provider";

const azure = azureStore(process.env.AZURE_DOUBLE_FOLDER);

serveProvider("kubernetes", {
  replacingFields,
  deletesBeforeReplacing: true,
  create: (resource) => assertAdmitted(resource, azure),
});
