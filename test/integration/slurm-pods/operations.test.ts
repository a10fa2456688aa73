import { describeAcceptance } from "./acceptance";
import { describeAcceptanceAttempts } from "./acceptance-attempts";
import { describeAwaitController } from "./await-controller";
import { describeController } from "./controller";
import { describeFabrics } from "./fabrics";
import { describeHealthCheck } from "./health-check";
import { describeJail } from "./jail";
import { describeRecovery } from "./recovery";
import { describeScaleToZero } from "./scale-to-zero";
import { describeScratchDisk } from "./scratch-disk";
import { describeWithLab } from "./suite";
import { describeWorkers } from "./workers";

describeWithLab("our Jobs and scripts as pods, beside a real Slurm and MariaDB", [
  describeJail,
  describeAcceptance,
  describeAcceptanceAttempts,
  describeWorkers,
  describeScaleToZero,
  describeFabrics,
  describeHealthCheck,
  describeScratchDisk,
  describeController,
  describeRecovery,
  describeAwaitController,
]);
