// The one TypeScript program from which the schemas and the reference pages are read. Loading it takes seconds.
import { join } from "node:path";
import { createProgram, DEFAULT_CONFIG, type ts } from "ts-json-schema-generator";
import { PACKAGE_ROOT } from "../offline/project";

export const SCHEMA_CONFIG = {
  ...DEFAULT_CONFIG,
  path: join(PACKAGE_ROOT, "{components,policies}/index.ts"),
  tsconfig: join(PACKAGE_ROOT, "tsconfig.json"),
  skipTypeCheck: true,
};

export function loadProgram(): ts.Program {
  return createProgram(SCHEMA_CONFIG);
}

/** What `azure-slurm` or `azure-slurm/policies` exports. */
export function exportsOf(program: ts.Program, folder: "components" | "policies"): ts.Symbol[] {
  const checker = program.getTypeChecker();
  const entry = program.getSourceFile(join(PACKAGE_ROOT, folder, "index.ts"));
  const module = entry && checker.getSymbolAtLocation(entry);
  if (!module) throw new Error(`${folder}/index.ts is not a module of the program.`);
  return checker.getExportsOfModule(module);
}

/** The interface of a component's `args`. It is undefined for an export that is not a component. */
export function argsOf(checker: ts.TypeChecker, exported: ts.Symbol): ts.Symbol | undefined {
  const [constructor] = checker.getTypeOfSymbol(exported).getConstructSignatures();
  const args = constructor?.parameters.find(({ name }) => name === "args");
  return args && checker.getNonNullableType(checker.getTypeOfSymbol(args)).symbol;
}
