import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const PARTS = ["azure", "storage", "slurm", "data"];
const ABOVE_VALIDATION = ["programs", "policies", "platform", "common", ...PARTS];
const ONE_WAY = "Imports run one way; see docs/contributors/architecture.md.";
const SDK_INTERNALS = {
  group: ["@pulumi/pulumi/*", "@pulumi/policy/*", "@grpc/*", "google-protobuf", "google-protobuf/*"],
  message: "Only programs/offline/sdk/internals.ts may load the Pulumi SDK's internals.",
};
const INSIDE_ADAPTER = { regex: "(^|/)sdk/.", message: "Import the SDK adapter through its index.ts." };

/** The SDKs that only one command needs, and that every other would wait for. A selector's pattern cannot hold a slash. */
const COMMAND_SDKS = { preflight: "^@azure\\W", status: "^@kubernetes\\Wclient-node" };

/** Forbids every import of those SDKs, a dynamic one too, except for the SDK of the named command. */
function restrictSdks(allowed) {
  const selectors = Object.entries(COMMAND_SDKS)
    .filter(([command]) => command !== allowed)
    .map(([command, pattern]) => ({
      selector: `[source.value=/${pattern}/]`,
      message: `Only programs/cli/${command} may load this SDK, and not in its command.ts.`,
    }));
  return { "no-restricted-syntax": ["error", ...selectors] };
}

function restrict(patterns) {
  return { "no-restricted-imports": ["error", { patterns }] };
}

/** Forbids files under `folder` to import through any of the named folders, or from the named packages. */
function layer(folder, folders, packages = [], ...others) {
  const patterns = [
    {
      regex: `^\\..*/(${["test", ...folders].join("|")})(/|$)`,
      message: ONE_WAY,
    },
    ...packages.map((name) => ({ group: [name], message: `${folder} must load without ${name}.` })),
    ...others,
  ];
  return { files: [`${folder}/**/*.ts`], rules: restrict(patterns) };
}

export default defineConfig(
  { ignores: ["dist", ".tools"] },
  js.configs.recommended,
  { files: ["**/*.cjs"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["test/**/*.ts"], extends: [ts.configs.recommended] },
  {
    files: ["index.ts", "{components,policies,programs}/**/*.ts"],
    extends: [ts.configs.strictTypeChecked, ts.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-empty-object-type": ["error", { allowInterfaces: "with-single-extends" }],
      eqeqeq: "error",
    },
  },
  {
    files: ["index.ts", "{components,policies,programs}/**/*.ts"],
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns: [SDK_INTERNALS, INSIDE_ADAPTER] }] },
  },
  {
    files: ["programs/offline/sdk/**/*.ts"],
    // Even here, values come through internals.ts, which checks that the SDK still has them.
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        { patterns: [{ ...SDK_INTERNALS, allowTypeImports: true }] },
      ],
    },
  },
  { files: ["index.ts", "{components,policies,programs}/**/*.ts"], rules: restrictSdks() },
  ...Object.keys(COMMAND_SDKS).map((command) => ({
    files: [`programs/cli/${command}/**/*.ts`],
    ignores: ["programs/cli/*/command.ts"],
    rules: restrictSdks(command),
  })),
  layer("programs", []),
  layer("programs/platform", ["policies", "offline", "cli", "generate"]),
  layer("programs/offline", ["cli", "generate"]),
  layer("programs/examples", ["components", "policies", "platform", "offline", "cli", "generate"]),
  {
    files: ["policies/**/*.ts"],
    rules: restrict([
      { regex: "^\\..*/(programs|test|components(?!/(util|catalog|sizing|validation)/))(/|$)", message: ONE_WAY },
      {
        group: ["@pulumi/*", "!@pulumi/policy"],
        message: "A pack matches on type tokens, and loads no provider's SDK.",
      },
    ]),
  },
  layer("components", ["programs", "policies"]),
  layer("components/platform", ["programs", "policies"], [], {
    regex: `^\\..*/(${PARTS.join("|")})/`,
    message: "The platform imports a part only through its index.ts.",
  }),
  ...PARTS.map((part) =>
    layer(`components/${part}`, ["programs", "policies", "platform", ...PARTS.filter((other) => other !== part)]),
  ),
  layer("components/common", ["programs", "policies", "platform", ...PARTS]),
  layer("components/validation", ABOVE_VALIDATION, ["@pulumi/*"]),
  layer("components/sizing", [...ABOVE_VALIDATION, "validation"], ["@pulumi/*"]),
  layer("components/catalog", [...ABOVE_VALIDATION, "validation", "sizing"], ["@pulumi/*"]),
  layer("components/util", [...ABOVE_VALIDATION, "validation", "sizing", "catalog"], ["@pulumi/*"]),
);
