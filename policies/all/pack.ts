import { PolicyPack } from "@pulumi/policy";
import { asScreenedPolicies } from "../engine/screening";
import { allRules } from "../packs";

new PolicyPack("azure-slurm", { policies: asScreenedPolicies(allRules) });
