import { describeDirectory } from "./directory";
import { describeInteractive } from "./interactive";
import { describeJobIdentity } from "./job-identity";
import { describeJobSubmit } from "./job-submit";
import { describeLimits } from "./limits";
import { describePeople } from "./people";
import { describeSoftware } from "./software";
import { describeStatus } from "./status";
import { describeWithLab } from "./suite";

describeWithLab("researchers' work on pods, with a real Slurm and MariaDB", [
  describeStatus,
  describeJobIdentity,
  describeLimits,
  describeInteractive,
  describeSoftware,
  describeJobSubmit,
  describePeople,
  describeDirectory,
]);
