// The keys that Slurm 25.11 reads. Any other key stops the controller and every Slurm command.

export const SLURM_CONF_KEYS = words(`
  AccountingStorageBackupHost AccountingStorageEnforce AccountingStorageExternalHost AccountingStorageHost
  AccountingStorageParameters AccountingStoragePass AccountingStoragePort AccountingStorageTRES AccountingStorageType
  AccountingStoreFlags AccountingStoreJobComment AcctGatherEnergyType AcctGatherFilesystemType
  AcctGatherInfinibandType AcctGatherInterconnectType AcctGatherNodeFreq AcctGatherProfileType AllowSpecResourcesUsage
  AuthAltParameters AuthAltTypes AuthInfo AuthType BackupAddr BackupController BatchStartTimeout BcastExclude
  BcastParameters BurstBufferParameters BurstBufferType CertgenParameters CertgenType CertmgrParameters CertmgrType
  CliFilterParameters CliFilterPlugins ClusterName CommunicationParameters CompleteWait ControlAddr ControlMachine
  CpuFreqDef CpuFreqGovernors CredType CryptoType DataParserParameters DebugFlags DefCPUPerGPU DefMemPerCPU
  DefMemPerGPU DefMemPerNode DependencyParameters DisableRootJobs DownNodes EioTimeout EnforcePartLimits Epilog
  EpilogMsgTime EpilogSlurmctld EpilogTimeout FairShareDampeningFactor FastSchedule FederationParameters FirstJobId
  GpuFreqDef GresTypes GroupUpdateForce GroupUpdateTime HashPlugin HealthCheckInterval HealthCheckNodeState
  HealthCheckProgram HttpParserType InactiveLimit InteractiveStepOptions JobAcctGatherFrequency JobAcctGatherParams
  JobAcctGatherType JobCompHost JobCompLoc JobCompParams JobCompPass JobCompPassScript JobCompPort JobCompType
  JobCompUser JobContainerType JobFileAppend JobRequeue JobSubmitPlugins KeepAliveTime KillOnBadExit KillWait
  LaunchParameters LaunchType Licenses LogTimeFormat MailDomain MailProg MaxArraySize MaxBatchRequeue MaxDBDMsgs
  MaxJobCount MaxJobId MaxMemPerCPU MaxMemPerNode MaxNodeCount MaxStepCount MaxTasksPerNode MCSParameters MCSPlugin
  MessageTimeout MetricsType MinJobAge MpiDefault MpiParams NamespaceType NodeFeaturesPlugins NodeName NodeSet
  OverTimeLimit PartitionName PluginDir PlugStackConfig PreemptExemptTime PreemptMode PreemptParameters PreemptType
  PrEpParameters PrEpPlugins PriorityCalcPeriod PriorityDecayHalfLife PriorityFavorSmall PriorityFlags PriorityMaxAge
  PriorityParameters PrioritySiteFactorParameters PrioritySiteFactorPlugin PriorityType PriorityUsageResetPeriod
  PriorityWeightAge PriorityWeightAssoc PriorityWeightFairshare PriorityWeightJobSize PriorityWeightPartition
  PriorityWeightQOS PriorityWeightTRES PrivateData ProctrackType Prolog PrologEpilogTimeout PrologFlags
  PrologSlurmctld PrologTimeout PropagatePrioProcess PropagateResourceLimits PropagateResourceLimitsExcept
  RebootProgram ReconfigFlags RequeueExit RequeueExitHold ResumeFailProgram ResumeProgram ResumeRate ResumeTimeout
  ResvEpilog ResvOverRun ResvProlog ReturnToService RoutePlugin SallocDefaultCommand SbcastParameters
  SchedulerParameters SchedulerTimeSlice SchedulerType ScronParameters SelectType SelectTypeParameters SlurmctldAddr
  SlurmctldDebug SlurmctldHost SlurmctldLogFile SlurmctldParameters SlurmctldPidFile SlurmctldPort
  SlurmctldPrimaryOffProg SlurmctldPrimaryOnProg SlurmctldSyslogDebug SlurmctldTimeout SlurmdDebug SlurmdLogFile
  SlurmdParameters SlurmdPidFile SlurmdPort SlurmdSpoolDir SlurmdSyslogDebug SlurmdTimeout SlurmdUser
  SlurmSchedLogFile SlurmSchedLogLevel SlurmUser SrunEpilog SrunPortRange SrunProlog StateSaveLocation SuspendExcNodes
  SuspendExcParts SuspendExcStates SuspendProgram SuspendRate SuspendTime SuspendTimeout SwitchParameters SwitchType
  TaskEpilog TaskPlugin TaskPluginParam TaskProlog TCPTimeout TLSParameters TLSType TmpFS TopologyParam TopologyPlugin
  TrackWCKey TreeWidth UnkillableStepProgram UnkillableStepTimeout UrlParserType UsePAM VSizeFactor WaitTime
  X11Parameters
`);

export const PARTITION_KEYS = words(`
  AllocNodes AllowAccounts AllowGroups AllowQos Alternate CpuBind Default DefaultTime DefCPUPerGPU DefMemPerCPU
  DefMemPerGPU DefMemPerNode DenyAccounts DenyQos DisableRootJobs ExclusiveTopo ExclusiveUser GraceTime Hidden LLN
  MaxCPUsPerNode MaxCPUsPerSocket MaxMemPerCPU MaxMemPerNode MaxNodes MaxTime MinNodes Nodes OverSubscribe
  OverTimeLimit PowerDownOnIdle PreemptMode Priority PriorityJobFactor PriorityTier QOS ReqResv ResumeTimeout RootOnly
  SelectTypeParameters Shared State SuspendTime SuspendTimeout Topology TRESBillingWeights
`);

/** The parameters, other than a partition's time limits, whose value is a Slurm time such as `7-00:00:00`. */
export const TIME_KEYS = ["PreemptExemptTime", "PriorityCalcPeriod", "PriorityDecayHalfLife", "PriorityMaxAge"];

/** The parameters in megabytes, each with the amount below which gigabytes were more likely meant. */
export const LEAST_LIKELY_MEGABYTES: Readonly<Record<string, number>> = {
  DefMemPerCPU: 100,
  DefMemPerGPU: 500,
  DefMemPerNode: 500,
  MaxMemPerCPU: 100,
  MaxMemPerNode: 1000,
};

/** The partition parameters that name a QOS. A QOS that the accounting database lacks is fatal to the controller. */
export const PARTITION_QOS_KEYS = ["QOS", "AllowQos", "DenyQos"];

/** The QOS names in a partition parameter's value that are neither built in nor in `existing`, ignoring case. */
export function undefinedQos(key: string, value: string, existing: readonly string[]): string[] {
  if (key !== "QOS" && value.toUpperCase() === "ALL") return [];
  const known = ["normal", ...existing].map((name) => name.toLowerCase());
  return (key === "QOS" ? [value] : value.split(",")).filter((name) => !known.includes(name.toLowerCase()));
}

/** The annotation of a SlurmCluster that lists the QOS which its database is known to have, separated by commas. */
export const EXISTING_QOS_ANNOTATION = "azure-slurm/existing-qos";

/** Finds a key as Slurm's manual spells it. Slurm's keys are case-insensitive. */
export function findKey(keys: readonly string[], typed: string): string | undefined {
  return keys.find((key) => key.toLowerCase() === typed.toLowerCase());
}

function words(text: string): readonly string[] {
  return text.trim().split(/\s+/);
}
