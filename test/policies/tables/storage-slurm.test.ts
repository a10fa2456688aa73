import { claim, object, objectWith, slurmClusterOnClaim, volume } from "./resources";
import { describeRule } from "./rows";
import { azure, nested } from "./support";

const PV = "PersistentVolume";
const SOURCE = "spec.volumeSources.0";
const SUB_MOUNTS = "spec.slurmNodes.login.volumes.jailSubMounts";
const LOCAL_LOCKS = ["nolock", "local_lock=all", "local_lock=flock", "local_lock=posix"];
const spoolOn = (volumeSourceName) => nested("controller.volumes.spool", { volumeSourceName });

describeRule("controller-state-persistent", ({ reports, accepts }) => {
  const withSource = (type) =>
    objectWith("SlurmCluster", "spec", {
      volumeSources: [{ name: "spool", [type]: {} }],
      slurmNodes: spoolOn("spool"),
    });
  reports("a spool of type", ["emptyDir", "hostPath"], withSource, (type) => `${SOURCE}.${type}`);
  accepts("a spool of type", ["persistentVolumeClaim"], withSource);
});

describeRule("home-locks", ({ reports, accepts }) => {
  const home = (settings, mountPath = "/home") => [
    slurmClusterOnClaim("home", nested("login.volumes.jailSubMounts.0", { mountPath, volumeSourceName: "home" })),
    claim(),
    volume(PV, settings),
  ];
  const mounted = (option) => home({ mountOptions: [option] });
  const blobAt = (path) => home({ driver: "blob.csi.azure.com" }, path);
  reports("the option", LOCAL_LOCKS, mounted, `${SUB_MOUNTS}.0`);
  accepts("the option", ["hard", "local_lock=none"], mounted);
  reports("Blob Storage at", ["/home", "/home/"], blobAt, `${SUB_MOUNTS}.0`);
  accepts("Blob Storage at", ["/data"], blobAt);
});

describeRule("homes-outside-jail", ({ reports, accepts }) => {
  const withMount = (path) => objectWith("SlurmCluster", `${SUB_MOUNTS}.0.mountPath`, path);
  accepts("a mount at", ["/home", "/home/"], withMount);
  reports("only a mount at", ["/homes"], withMount, SUB_MOUNTS);
});

describeRule("jail-own-volume", ({ reports }) => {
  reports(
    "the jail's claim in",
    ["controller.volumes.spool", "login.volumes.jailSubMounts.0"],
    (path) => slurmClusterOnClaim("jail", nested(path, { volumeSourceName: "jail" })),
    (path) => `spec.slurmNodes.${path}`,
  );
});

describeRule("jail-volume", ({ says, accepts }) => {
  const jailOn = (persistentVolume) => [slurmClusterOnClaim("jail"), claim(), persistentVolume];
  const mounted = (options) => jailOn(volume(PV, { mountOptions: [options] }));
  const alsoMounted = (option) => mounted(`actimeo=15,${option}`);
  says(
    "the option",
    ["nosuid", "noexec", ...LOCAL_LOCKS],
    alsoMounted,
    (option) => `mounted with ${option.split("=")[0]}`,
  );
  accepts("the option", ["nodev", "local_lock=none"], alsoMounted);

  says("the options", ["actimeo=16", "acdirmax=16", "actimeo=5,acdirmax=16"], mounted, "for 16 seconds");
  accepts("the options", ["actimeo=15", "acdirmax=15", "actimeo=60,actimeo=5", "noac"], mounted);

  const VOLUMES = {
    "the Azure Files driver's default cache": [volume(PV), "for 30 seconds"],
    "Linux's default cache": [object(PV, { spec: { nfs: { server: "nfs.example" } } }), "for 60 seconds"],
    "Blob Storage": [volume(PV, { driver: "blob.csi.azure.com", attributes: {} }), "is on Blob Storage"],
    SMB: [volume(PV, { attributes: {} }), "is an SMB share"],
  };
  says(
    "a jail with",
    Object.keys(VOLUMES),
    (key) => jailOn(VOLUMES[key][0]),
    (key) => VOLUMES[key][1],
  );
});

describeRule("slurm-root-squash", ({ reports, accepts }) => {
  for (const [use, cluster] of Object.entries({
    jail: slurmClusterOnClaim("jail"),
    spool: slurmClusterOnClaim("spool", spoolOn("spool")),
  })) {
    const withSquash = (rootSquash) => [
      cluster,
      claim(),
      volume(PV),
      azure("storage:FileShare", { accountName: "account", shareName: "share", rootSquash }),
    ];
    reports(`a ${use} on a share with`, ["RootSquash", "AllSquash"], withSquash, SOURCE);
    accepts(`a ${use} on a share with`, ["NoRootSquash"], withSquash);
  }
});
