import { PolicyPack } from "@pulumi/policy";
import { asScreenedPolicies } from "../engine/screening";
import { storageRules } from "./rules";

new PolicyPack("azure-slurm-storage", { policies: asScreenedPolicies(storageRules) });
