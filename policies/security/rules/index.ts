import { compareText } from "../../../components/util/collections";
import type { Rule } from "../../engine/rule";
import * as access from "./access";
import * as aks from "./aks";
import * as clickhouse from "./clickhouse";
import * as credentials from "./credentials";
import * as databases from "./databases";
import * as keyVault from "./key-vault";
import * as kubernetes from "./kubernetes";
import * as network from "./network";
import * as slurm from "./slurm";
import * as vms from "./vms";

const SUBJECTS: readonly Readonly<Record<string, Rule>>[] = [
  access,
  aks,
  clickhouse,
  credentials,
  databases,
  keyVault,
  kubernetes,
  network,
  slurm,
  vms,
];

/** The rules that find exposed services, leaked credentials and excessive permissions. */
export const securityRules: readonly Rule[] = SUBJECTS.flatMap((subject) => Object.values(subject)).sort((a, b) =>
  compareText(a.id, b.id),
);
