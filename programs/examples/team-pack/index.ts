import { PolicyPack } from "@pulumi/policy";
import { asPolicies } from "azure-slurm/policies";
import { costCentreTag } from "./rules";

new PolicyPack("team", { policies: asPolicies([costCentreTag]) });
