import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { CHART_VALUES } from "../../../components/catalog/chart-values";
import { NIC_POLICY_SPEC } from "../../../components/catalog/nic-policy";
import { OPERATORS } from "../../../components/catalog/operators";
import * as soperator from "../../../components/catalog/soperator-fields";
import { Field } from "../../../policies/engine/field";
import { invalidValues, unknownKeys } from "../../../policies/reading/shapes";
import { upstream } from "../rig/environment";

const SHAPES = {
  "slurm.nebius.ai_slurmclusters": soperator.SLURM_CLUSTER_SPEC,
  "slurm.nebius.ai_nodesets": soperator.NODE_SET_SPEC,
  "slurm.nebius.ai_nodeconfigurators": soperator.NODE_CONFIGURATOR_SPEC,
  "slurm.nebius.ai_activechecks": soperator.ACTIVE_CHECK_SPEC,
  "slurm.nebius.ai_jailedconfigs": soperator.JAILED_CONFIG_SPEC,
  "mellanox.com_nicclusterpolicies": NIC_POLICY_SPEC,
};
/** A NodeSet lacks these, and another rule says so. */
const REPORTED_ELSEWHERE = /^spec\.slurmd\.volumes\.(jail|spool)\.volume(SourceName|ClaimTemplateSpec)$/;

const read = (path) => parse(readFileSync(upstream(path), "utf8"));

/** Where a shape refuses what the schema accepts, or has other fields or choices. */
function* differences(shape, schema, path) {
  if (!schema) return yield* REPORTED_ELSEWHERE.test(path) ? [] : [`${path} does not exist`];
  if (!shape) return yield `${path} is missing`;
  if (!shape.type) return;
  if (shape.type !== schema.type) yield `${path} has another type`;
  if (String(shape.choices) !== String(schema.enum)) yield `${path} has other choices`;
  if (shape.min !== (schema.minimum ?? schema.minItems) || shape.max !== schema.maximum)
    yield `${path} has other bounds`;
  if (shape.required?.some((key) => !schema.required?.includes(key))) yield `${path} requires too much`;
  if (shape.each) yield* differences(shape.each, schema.items ?? schema.additionalProperties, path);
  for (const key of shape.fields ? new Set([...shape.fields.keys(), ...Object.keys(schema.properties)]) : [])
    yield* differences(shape.fields.get(key), schema.properties[key], `${path}.${key}`);
}

describe("the catalog of the operators' fields", () => {
  for (const [file, shape] of Object.entries(SHAPES)) {
    it(`agrees with the CRD ${file}`, () => {
      const [{ schema }] = read(`crds/${file}.yaml`).spec.versions;
      assert.deepEqual([...differences(shape, schema.openAPIV3Schema.properties.spec, "spec")], []);
    });
  }

  for (const [operator, shape] of Object.entries(CHART_VALUES)) {
    const { name, version } = OPERATORS[operator].chart;
    it(`accepts the default values of ${name}`, () => {
      const values = new Field(read(`values/${name}-${version}.yaml`));
      assert.deepEqual([...invalidValues(values, shape), ...unknownKeys(values, shape)], []);
    });
  }
});
