import { downgradesVersion, grows, inOurs, losesAnEntry, shrinks } from "../conditions";
import {
  IN_PLACE,
  interrupts,
  losesData,
  on,
  refused,
  safe,
  unclassified,
  UNKNOWN_FIELD,
  WAIVE_AT_QUIET_TIME,
  WAIVE_IF_UNUSED,
} from "../consequences";
import { asText } from "../inputs";
import type { AzureRows, Condition } from "../row";
import { GROUP_AND_REGION, GROUP_ID } from "./scopes";

const COMPUTE = `${GROUP_ID}/providers/Microsoft.Compute`;
const VM_ID = `${COMPUTE}/virtualMachines/{vmName}`;
const resourceProviders = ["Microsoft.Compute"];

const CYCLECLOUD_VERSION = "parameters.CYCLECLOUD_VERSION.value";

const JOBS_CONTINUE = `Jobs on running nodes continue. ${WAIVE_AT_QUIET_TIME}`;

/** The device and the mount point of each fstab line in a mount script. */
const mountsIn = (script: unknown): string[] =>
  asText(script).match(/(?<=^|^FSTAB=')[^\s']+ \S+(?= \S+ \S+ 0 0$)/gm) ?? [];
const losesAMount: Condition = (old, next, context) =>
  context.isOurs && losesAnEntry(mountsIn(old), mountsIn(next), context);

export const COMPUTE_TYPES = {
  VirtualMachine: {
    token: "azure-native:compute:VirtualMachine",
    idTemplate: VM_ID,
    resourceProviders,
    replaceOnChanges: [...GROUP_AND_REGION, "vmName"],
    onDelete: losesData("The VM is deleted with its disk. A CycleCloud server keeps its cluster records there."),
    needsProtection: false,
    fields: [
      on(["osProfile.customData", "osProfile.linuxConfiguration.ssh"], safe("The VM reads this only on first boot.")),
      on(["zones"], refused("A VM's availability zone is fixed at creation.")),
      on(["hardwareProfile.vmSize"], interrupts("The VM restarts.", WAIVE_AT_QUIET_TIME)),
      on(["diagnosticsProfile"], IN_PLACE),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  ScaleSet: {
    token: "azure-native:compute:VirtualMachineScaleSet",
    idTemplate: `${COMPUTE}/virtualMachineScaleSets/{vmScaleSetName}`,
    resourceProviders,
    replaceOnChanges: [...GROUP_AND_REGION, "vmScaleSetName"],
    onDelete: losesData("Every VM of the scale set is deleted with its disks."),
    needsProtection: false,
    fields: [
      on(["sku.capacity"], losesData("The removed VMs are deleted with their disks."), shrinks),
      on(["sku.capacity"], safe("VMs are added."), grows),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  VmExtension: {
    token: "azure-native:compute:VirtualMachineExtension",
    idTemplate: `${VM_ID}/extensions/{vmExtensionName}`,
    resourceProviders,
    replaceOnChanges: [...GROUP_AND_REGION, "vmName", "vmExtensionName"],
    onDelete: interrupts("The extension is uninstalled, which stops any agent that it runs.", WAIVE_IF_UNUSED),
    otherFields: UNKNOWN_FIELD,
  },
  RunCommand: {
    token: "azure-native:compute:VirtualMachineRunCommandByVirtualMachine",
    idTemplate: `${VM_ID}/runCommands/{runCommandName}`,
    resourceProviders,
    replaceOnChanges: [...GROUP_AND_REGION, "vmName", "runCommandName"],
    onDelete: safe("What the script did on the VM is not undone."),
    fields: [
      on([CYCLECLOUD_VERSION], refused("CycleCloud cannot be downgraded."), downgradesVersion),
      on([CYCLECLOUD_VERSION], interrupts("CycleCloud is upgraded and restarts.", JOBS_CONTINUE)),
      on(["parameters.CYCLECLOUD_HEAP_MIB"], interrupts("CycleCloud restarts with the new heap size.", JOBS_CONTINUE)),
      on(
        ["source"],
        interrupts(
          "The server loses a share that it mounts today. The update fails if that share is in use there.",
          "Stop what uses the share on the server, then waive this change.",
        ),
        losesAMount,
      ),
      on(["source"], safe("The script runs again."), inOurs),
      on(["timeoutInSeconds", "treatFailureAsDeploymentFailure"], IN_PLACE),
    ],
    otherFields: unclassified(
      "The script runs again, and what it does is not known.",
      "Check the script, then waive this change.",
    ),
  },
} as const satisfies AzureRows;
