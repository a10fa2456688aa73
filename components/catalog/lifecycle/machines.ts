// VMs, the ways to them, and their monitoring.
import { goesBack, IN_GROUP, interrupts, losesData, on, refused, safe, shrinks } from "./entries";
import type { Lifecycle } from "./types";

const RUNNING_JOBS_GO_ON = "Jobs on running nodes go on. Choose a quiet time, and waive this change.";
const CYCLECLOUD_VERSION = "parameters.CYCLECLOUD_VERSION.value";

export const MACHINE_LIFECYCLES: Readonly<Record<string, Lifecycle>> = {
  "compute:VirtualMachine": {
    replaceOnChanges: [...IN_GROUP, "vmName"],
    loss: losesData("The VM's disk is deleted with it, and so is CycleCloud's record of its clusters."),
    fields: [
      on(["osProfile.customData", "osProfile.linuxConfiguration.ssh"], safe("Only a first boot reads this.")),
      on(["zones"], refused("A VM's zone is fixed at creation.")),
      on(["hardwareProfile.vmSize"], interrupts("The VM restarts.", RUNNING_JOBS_GO_ON)),
    ],
  },
  "compute:VirtualMachineRunCommandByVirtualMachine": {
    replaceOnChanges: [...IN_GROUP, "vmName", "runCommandName"],
    fields: [
      on([CYCLECLOUD_VERSION], refused("CycleCloud does not downgrade."), goesBack),
      on([CYCLECLOUD_VERSION], interrupts("CycleCloud is upgraded, and restarts.", RUNNING_JOBS_GO_ON)),
      on(["parameters.CYCLECLOUD_HEAP_MIB"], interrupts("CycleCloud restarts with this heap.", RUNNING_JOBS_GO_ON)),
      on(
        ["source"],
        safe("The script runs again. The mount script unmounts a share that has left it, or fails if that is in use."),
      ),
    ],
  },
  "network:NetworkInterface": {
    replaceOnChanges: [...IN_GROUP, "networkInterfaceName"],
    fields: [on(["ipConfigurations.*.subnet"], interrupts("The VM restarts at another address.", RUNNING_JOBS_GO_ON))],
  },
  "network:BastionHost": {
    replaceOnChanges: [...IN_GROUP, "bastionHostName"],
    loss: interrupts("The sessions and tunnels through it end.", "Tell their users, and waive this change."),
  },
  "operationalinsights:Workspace": {
    replaceOnChanges: [...IN_GROUP, "workspaceName"],
    loss: losesData("The logs are deleted, and can be brought back for 14 days."),
    fields: [
      on(
        ["retentionInDays"],
        losesData("Older logs are deleted.", "If none of them is needed, waive this change."),
        shrinks,
      ),
    ],
  },
  "monitor:MetricAlert": { replaceOnChanges: ["resourceGroupName", "ruleName"] },
  "monitor:ScheduledQueryRule": { replaceOnChanges: [...IN_GROUP, "ruleName"] },
  "monitor:DataCollectionRule": { replaceOnChanges: [...IN_GROUP, "dataCollectionRuleName"] },
  "monitor:DiagnosticSetting": { replaceOnChanges: ["resourceUri", "name"] },
  "monitor:DataCollectionRuleAssociation": { replaceOnChanges: ["resourceUri", "associationName"] },
};
