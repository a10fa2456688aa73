// Every component that installs a chart, on an empty cluster. No pod runs, so no webhook may be called.
const { readFileSync } = require("node:fs");
const { Provider } = require("@pulumi/kubernetes/provider");
const { Config } = require("@pulumi/pulumi");
const { SOPERATOR } = require("./dist/components/catalog/soperator");
const components = require("./dist/components");

const config = new Config();
const kubeconfig = readFileSync(config.require("kubeconfig"), "utf8");
const provider = new Provider("tests", { kubeconfig, enableSecretMutable: true });

function install(component, args = {}, dependsOn = []) {
  const all = { repository: config.require("repository"), ...args };
  return new components[component](component.toLowerCase(), all, { provider, dependsOn });
}

const disposable = { protectData: false };
const nowhere = { namespaceSelector: { matchLabels: { "no-namespace": "has-this" } } };
const values = { webhook: { validatingWebhookConfiguration: nowhere } };
const certManager = install("CertManager", { ...disposable, values });
const featureGates = [...SOPERATOR.kruiseFeatureGates.map((gate) => `${gate}=true`), "PodWebhook=false"].join();
const kruise = install("Kruise", { values: { featureGates } }, [certManager]);
install("Soperator", { prometheus: true }, [certManager, kruise, install("PrometheusCrds")]);
install("MariaDbOperator", disposable);
install("ClickHouseOperator", { passwordVersion: config.getNumber("passwordVersion") });
install("Fluid", { mountRoot: config.get("mountRoot") });
const discovery = install("FeatureDiscovery");
install("GpuOperator", {}, [discovery]);
install("NetworkOperator", {}, [discovery]);
