/** No argument check can know that the database lacks this QOS. */
export const WITH_MISSING_QOS = {
  slurm: { existingQos: ["short"], settings: { AccountingStorageEnforce: "associations,limits,qos" } },
  partitions: { cpu: { nodeSets: ["cpu"], settings: { QOS: "short" } } },
};

export const MISSING_QOS_ERROR =
  /The controller cannot start with this configuration\. fatal: Partition cpu has an invalid qos/;
