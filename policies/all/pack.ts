import { PolicyPack } from "@pulumi/policy";
import { asPolicies } from "../engine/crossguard";
import { allRules } from "../packs";

new PolicyPack("azure-slurm", { policies: asPolicies(allRules) });
