import { PolicyPack } from "@pulumi/policy";
import { asScreenedPolicies } from "../engine/screening";
import { reliabilityRules } from "./rules";

new PolicyPack("azure-slurm-reliability", { policies: asScreenedPolicies(reliabilityRules) });
