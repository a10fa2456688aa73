// The operators, drivers and CRDs that a Kubernetes cluster has only once. The components install from this table, the
// platform takes their order from it, and the rules recognize them by it.
import { LUSTRE_DRIVER } from "./lustre-driver";
import { SOPERATOR_REGISTRY } from "./versions";

/** A Helm chart at a pinned version. */
export interface Chart {
  readonly name: string;
  /** The URL of a Helm repository, or the `oci://` path that contains the chart. */
  readonly repository: string;
  readonly version: string;
  /** The chart's default values that name the images we run. A mirror rewrites these. */
  readonly images?: ImageValues;
}

/** A chart that holds only an operator's CRDs, so that Helm upgrades them. */
export interface CrdChart extends Chart {
  /** The value that makes the operator's own chart install the CRDs too. It is off by default. */
  readonly condition: string;
}

/** Another operator that a chart can install as a subchart. */
export interface Subchart<Key extends string = OperatorKey> {
  readonly operator: Key;
  /** The value that turns the subchart on, as in the `condition` of Chart.yaml. */
  readonly condition: string;
  readonly enabledByDefault: boolean;
}

export interface Operator<Key extends string = OperatorKey> {
  /** Its name in a sentence. */
  readonly title: string;
  readonly namespace: string;
  /** The namespaces that the operator creates for itself. */
  readonly extraNamespaces?: readonly string[];
  /** Absent when its component declares the Kubernetes objects itself. */
  readonly chart?: Chart;
  readonly crdChart?: CrdChart;
  readonly subcharts?: readonly Subchart<Key>[];
  /** The operators without which it cannot run. The platform installs them first, and the rules check for them. */
  readonly requires?: readonly Key[];
  /** The operators that the platform installs first, if it installs them at all. The rules do not check these. */
  readonly after?: readonly Key[];
  /** The name of its controller's image, by which the rules recognize it in rendered manifests. */
  readonly controllerImage?: string;
  /** The API groups of the custom resources for which the rules check that it is installed first. */
  readonly crdGroups?: readonly string[];
}

const NVIDIA_CHARTS = "https://helm.ngc.nvidia.com/nvidia";
const NVIDIA_SUBCHARTS = [{ operator: "featureDiscovery", condition: "nfd.enabled", enabledByDefault: true }] as const;
const MARIADB_CHARTS = { repository: "oci://ghcr.io/mariadb-operator/charts", version: "26.6.0" };
const MARIADB_IMAGE = image("ghcr.io/mariadb-operator/mariadb-operator");
const FLUID_IMAGE = { imagePrefix: "fluidcloudnative" };
const ALLUXIO_IMAGE = { imagePrefix: "alluxio" };

/** The layout that most charts use for an image. */
function image(repository: string): ImageValues {
  return { image: { repository } };
}

const ROWS = {
  certManager: {
    title: "cert-manager",
    namespace: "cert-manager",
    chart: {
      name: "cert-manager",
      repository: "https://charts.jetstack.io",
      version: "v1.19.6",
      images: {
        ...image("quay.io/jetstack/cert-manager-controller"),
        webhook: image("quay.io/jetstack/cert-manager-webhook"),
        cainjector: image("quay.io/jetstack/cert-manager-cainjector"),
        acmesolver: image("quay.io/jetstack/cert-manager-acmesolver"),
        startupapicheck: image("quay.io/jetstack/cert-manager-startupapicheck"),
      },
    },
    controllerImage: "cert-manager-controller",
  },

  kruise: {
    title: "Kruise",
    namespace: "kruise-system",
    extraNamespaces: ["kruise-daemon-config"],
    chart: {
      name: "kruise",
      repository: "https://openkruise.github.io/charts/",
      version: "1.8.3",
      images: { manager: image("openkruise/kruise-manager"), helmHooks: image("openkruise/kruise-helm-hook") },
    },
    // While Kruise starts, its webhook admits no pod, which would stall the installation of cert-manager.
    after: ["certManager"],
    controllerImage: "kruise-manager",
  },

  prometheusCrds: {
    title: "the Prometheus CRDs",
    namespace: "prometheus-system",
    chart: {
      name: "prometheus-operator-crds",
      repository: "https://prometheus-community.github.io/helm-charts",
      version: "19.1.0",
    },
  },

  soperator: {
    title: "Soperator",
    namespace: "soperator-system",
    chart: {
      name: "helm-soperator",
      repository: `oci://${SOPERATOR_REGISTRY}`,
      version: "4.1.7",
      images: {
        controllerManager: {
          manager: image(`${SOPERATOR_REGISTRY}/slurm-operator`),
          kubeRbacProxy: image("registry.k8s.io/kubebuilder/kube-rbac-proxy"),
        },
      },
    },
    subcharts: [{ operator: "kruise", condition: "kruise.installOperator", enabledByDefault: false }],
    requires: ["certManager", "kruise"],
    // With the exporter on, it manages a PodMonitor.
    after: ["prometheusCrds"],
    controllerImage: "slurm-operator",
    crdGroups: ["slurm.nebius.ai"],
  },

  featureDiscovery: {
    title: "Node Feature Discovery",
    namespace: "node-feature-discovery",
    chart: {
      name: "node-feature-discovery",
      repository: "oci://registry.k8s.io/nfd/charts",
      version: "0.18.3",
      images: image("registry.k8s.io/nfd/node-feature-discovery"),
    },
  },

  gpu: {
    title: "the GPU Operator",
    namespace: "gpu-operator",
    chart: {
      name: "gpu-operator",
      repository: NVIDIA_CHARTS,
      version: "v26.3.3",
      images: {
        operator: { repository: "nvcr.io/nvidia" },
        validator: { repository: "nvcr.io/nvidia" },
        driver: { repository: "nvcr.io/nvidia", manager: { repository: "nvcr.io/nvidia/cloud-native" } },
        devicePlugin: { repository: "nvcr.io/nvidia" },
        gfd: { repository: "nvcr.io/nvidia" },
        toolkit: { repository: "nvcr.io/nvidia/k8s" },
        dcgmExporter: { repository: "nvcr.io/nvidia/k8s" },
        migManager: { repository: "nvcr.io/nvidia/cloud-native" },
      },
    },
    subcharts: NVIDIA_SUBCHARTS,
    // It finds its nodes by the labels of Node Feature Discovery.
    after: ["featureDiscovery"],
    controllerImage: "gpu-operator",
  },

  network: {
    title: "the Network Operator",
    namespace: "network-operator",
    chart: {
      name: "network-operator",
      repository: NVIDIA_CHARTS,
      version: "26.4.0",
      images: {
        operator: {
          repository: "nvcr.io/nvidia/cloud-native",
          ofedDriver: { initContainer: { repository: "nvcr.io/nvidia/mellanox" } },
        },
      },
    },
    subcharts: NVIDIA_SUBCHARTS,
    // It finds its nodes by the labels of Node Feature Discovery.
    after: ["featureDiscovery"],
    controllerImage: "network-operator",
    crdGroups: ["mellanox.com"],
  },

  mariadb: {
    title: "mariadb-operator",
    namespace: "mariadb-system",
    chart: {
      ...MARIADB_CHARTS,
      name: "mariadb-operator",
      images: { ...MARIADB_IMAGE, webhook: MARIADB_IMAGE, certController: MARIADB_IMAGE },
    },
    crdChart: { ...MARIADB_CHARTS, name: "mariadb-operator-crds", condition: "crds.enabled" },
    controllerImage: "mariadb-operator",
    crdGroups: ["k8s.mariadb.com"],
  },

  clickhouse: {
    title: "the ClickHouse operator",
    namespace: "clickhouse-system",
    chart: {
      name: "altinity-clickhouse-operator",
      repository: "https://helm.altinity.com",
      version: "0.25.6",
      images: { operator: image("altinity/clickhouse-operator"), metrics: image("altinity/metrics-exporter") },
    },
    controllerImage: "clickhouse-operator",
    crdGroups: ["clickhouse.altinity.com", "clickhouse-keeper.altinity.com"],
  },

  fluid: {
    title: "Fluid",
    namespace: "fluid-system",
    chart: {
      name: "fluid",
      repository: "https://fluid-cloudnative.github.io/charts",
      version: "1.0.8",
      images: {
        crdUpgrade: FLUID_IMAGE,
        dataset: { controller: FLUID_IMAGE },
        csi: { registrar: FLUID_IMAGE, plugins: FLUID_IMAGE },
        fluidapp: { controller: FLUID_IMAGE },
        webhook: { ...FLUID_IMAGE, filePrefetcher: FLUID_IMAGE },
        runtime: {
          alluxio: { init: FLUID_IMAGE, controller: FLUID_IMAGE, runtime: ALLUXIO_IMAGE, fuse: ALLUXIO_IMAGE },
        },
      },
    },
    controllerImage: "dataset-controller",
    crdGroups: ["data.fluid.io"],
  },

  lustreDriver: { title: "the Lustre CSI driver", namespace: LUSTRE_DRIVER.namespace },
} as const satisfies Record<string, Operator<string>>;

/** An operator's key in a stack file. */
export type OperatorKey = keyof typeof ROWS;

/** The key of an operator that is installed from a Helm chart. */
export type ChartOperatorKey = {
  [Key in OperatorKey]: (typeof ROWS)[Key] extends { chart: Chart } ? Key : never;
}[OperatorKey];

/** Each row keeps its own fields as required, and may refer only to the keys of other rows. */
export const OPERATORS: { readonly [Key in OperatorKey]: (typeof ROWS)[Key] & Operator } = ROWS;

export const OPERATOR_KEYS = Object.keys(OPERATORS) as readonly OperatorKey[];

export const ALL_OPERATORS: readonly Operator[] = Object.values(OPERATORS);

/** Every chart that the components install. */
export const ALL_CHARTS: readonly Chart[] = ALL_OPERATORS.flatMap(({ crdChart, chart }) =>
  [crdChart, chart].filter((candidate) => candidate !== undefined),
);

/** The namespaces that belong to operators, which a Slurm cluster therefore cannot use. */
export const OPERATOR_NAMESPACES: readonly string[] = ALL_OPERATORS.flatMap(({ namespace, extraNamespaces = [] }) => [
  namespace,
  ...extraNamespaces,
]);

/** Helm values in which every string is an image repository, or the start of one. */
export interface ImageValues {
  readonly [key: string]: string | ImageValues;
}
