import { UNKNOWN } from "../../../policies/engine/field";
import { object, objectWith } from "./resources";
import { describeRule } from "./rows";
import { helmRelease, kubernetes } from "./support";

describeRule("jail-driver-token", ({ reports, accepts }) => {
  const withMount = (mountPath) => [
    helmRelease({ chart: "gpu-operator" }),
    objectWith("NodeSet", "spec", { gpu: { enabled: true }, slurmd: { volumes: { jailSubMounts: [{ mountPath }] } } }),
  ];
  accepts("a mount at", ["/run", "/run/nvidia", "/run/nvidia/driver/"], withMount);
  reports("only a mount at", ["/run/nvidia/toolkit"], withMount, "spec.slurmd.volumes.jailSubMounts");
});

describeRule("jail-pod-token", ({ reports, accepts }) => {
  for (const [kind, volumes, customMounts] of [
    ["SlurmCluster", "spec.slurmNodes.login.volumes", "customMounts"],
    ["NodeSet", "spec.slurmd.volumes", "customVolumeMounts"],
  ]) {
    for (const list of [customMounts, "jailSubMounts"]) {
      const withMount = (path) => objectWith(kind, `${volumes}.${list}.0.mountPath`, path);
      const TOKEN = "run/secrets/kubernetes.io/serviceaccount";
      accepts(`in a ${kind}'s ${list} the path`, [`/var/${TOKEN}`, `/${TOKEN}`, "/run/secrets"], withMount);
      reports(`in a ${kind}'s ${list} only the path`, ["/run/secrets/azure"], withMount, `${volumes}.${customMounts}`);
    }
  }
});

describeRule("login-process-limit", ({ reports, accepts }) => {
  const LIMITS = "spec.slurmNodes.login.sshd.securityLimitsConfig";
  const withLimit = (line) => objectWith("SlurmCluster", LIMITS, line);
  accepts("the limit", ["* hard nproc 4096", "@users - nproc 4096"], withLimit);
  reports("the limit", ["* soft nproc 4096", "* hard nofile 4096", "#* hard nproc 4096"], withLimit, LIMITS);

  const withMount = (path) =>
    objectWith("SlurmCluster", "spec.slurmNodes.login.volumes.customMounts.0.mountPath", path);
  accepts("a mount at", ["/etc/security", "/etc/security/limits.d"], withMount);
  reports("only a mount at", ["/etc/security-other"], withMount, LIMITS);
});

describeRule("slurm-egress", ({ reports, says, accepts }) => {
  const cluster = object("SlurmCluster");
  const policy = (podSelector, egress = []) =>
    object("NetworkPolicy", { spec: { podSelector, policyTypes: ["Egress"], egress } });
  const LOGIN = { matchLabels: { "app.kubernetes.io/component": "login" } };
  /** Denies the workers all egress, and allows the login pods one rule. */
  const allowing = (port, ipBlock) => [cluster, policy({}), policy(LOGIN, [{ ports: [{ port }], to: [{ ipBlock }] }])];

  says(
    "the pods that are left when a policy selects only",
    [
      ["login", "worker"],
      ["nodeset", "login"],
    ],
    ([component]) => [cluster, policy({ matchLabels: { "app.kubernetes.io/component": component } })],
    ([, left]) => `restricts the egress of ${left} pods`,
  );
  reports(
    "both kinds of pod when a policy selects another value of",
    ["app.kubernetes.io/name", "app.kubernetes.io/instance"],
    (label) => [cluster, policy({ matchLabels: { [label]: "other" } })],
    ["", ""],
  );

  says("the port", [2049], (port) => allowing(port, { cidr: "0.0.0.0/0" }), "connect to NFS servers");
  accepts("the port", [443], (port) => allowing(port, { cidr: "0.0.0.0/0" }));
  accepts("NFS to everywhere but", ["10.1.0.0/24", "172.16.1.0/24", "192.168.1.0/24", "100.64.1.0/24"], (range) =>
    allowing(2049, { cidr: "0.0.0.0/0", except: [range] }),
  );
  says("HTTP to", ["169.254.169.254/32", "168.63.129.16/32"], (cidr) => allowing(80, { cidr }), "metadata endpoints");

  accepts("open egress while the namespace is unknown of the", ["SlurmCluster", "NetworkPolicy"], (kind) => {
    const resources = [object("SlurmCluster"), policy({}, [{}])];
    resources.find(({ type }) => type.endsWith(kind)).inputs["metadata"].namespace = UNKNOWN;
    return resources;
  });

  const besidePolicyOf = (group) => [cluster, kubernetes(`${group}/v1`, "OtherNetworkPolicy")];
  accepts(
    "a cluster beside a policy of",
    ["cilium.io", "projectcalico.org", "crd.projectcalico.org", "policy.networking.k8s.io"],
    besidePolicyOf,
  );
  reports("a cluster beside a policy of", ["example.org"], besidePolicyOf, ["", ""]);
});

describeRule("worker-ssh", ({ reports, accepts }) => {
  const PATH = "spec.configMapRefSshd";
  const withConfig = (reference, file, text) => [
    objectWith("NodeSet", `spec.${reference}`, "config"),
    object("ConfigMap", { data: { [file]: text } }, "config"),
  ];
  const RESTRICTIONS = ["AllowUsers", "AllowGroups", "DenyUsers", "DenyGroups"];

  const withDirective = (name) => withConfig("configMapRefSshd", "sshd_config", `Port 22\n${name} value\n`);
  accepts("the sshd directive", [...RESTRICTIONS, "ForceCommand", "Include"], withDirective);
  reports("only the sshd directive", ["Banner", "# AllowUsers"], withDirective, PATH);

  const withOption = (name) =>
    withConfig(
      "configMapRefSupervisord",
      "supervisord.conf",
      `command=/usr/sbin/sshd -f /mnt/ssh-configs/sshd_config -o ${name}=value`,
    );
  accepts("the sshd option", RESTRICTIONS, withOption);
  reports("only the sshd option", ["Banner"], withOption, PATH);

  const withMount = (path) => objectWith("NodeSet", "spec.slurmd.volumes.customVolumeMounts.0.mountPath", path);
  accepts("a mount at", ["/etc/pam.d", "/etc/pam.d/sshd"], withMount);
  reports("only a mount at", ["/etc/pam.disabled"], withMount, PATH);
});
