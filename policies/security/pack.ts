import { PolicyPack } from "@pulumi/policy";
import { asScreenedPolicies } from "../engine/screening";
import { securityRules } from "./rules";

new PolicyPack("azure-slurm-security", { policies: asScreenedPolicies(securityRules) });
