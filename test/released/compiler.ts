import { join } from "node:path";
import ts from "typescript";
import { mapValues } from "../../components/util/collections";
import { temporaryProject } from "../support/files";
import { createProgram } from "../support/typescript";

/** `entries` maps each of a library's import specifiers, such as `azure-slurm`, to its source file. */
export function programOf(entries, files) {
  const options = {
    strict: true,
    target: ts.ScriptTarget.ES2023,
    lib: ["lib.es2023.d.ts"],
    module: ts.ModuleKind.Node16,
    resolveJsonModule: true,
    types: [],
    paths: mapValues<string, string[]>(entries, (file) => [file]),
  };
  return createProgram(files, options);
}

/** The compiler's errors in a program that imports the library, each after the line that it is about. */
export function compileErrors(entries, source) {
  const path = join(temporaryProject({ "program.ts": source }), "program.ts");
  const program = programOf(entries, [path]);
  const file = program.getSourceFile(path);
  const lines = source.split("\n");
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((error) => {
    const { line } = file.getLineAndCharacterOfPosition(error.start);
    return `${lines[line]} // ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`;
  });
}

export function resolveAlias(checker, symbol) {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

export function isOurs(node) {
  return !node.getSourceFile().fileName.includes("node_modules");
}

/** The public members of a class or an interface, including those that it inherits from our own types. */
export function membersOf(checker, symbol) {
  const isPublic = (node) => !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier);
  const isKeyedBySymbol = (node) => node.name !== undefined && ts.isComputedPropertyName(node.name);
  return checker
    .getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol))
    .map(({ name, flags, declarations: [node] }) => ({ name, node, isOptional: flags & ts.SymbolFlags.Optional }))
    .filter(({ node }) => isOurs(node) && isPublic(node) && !isKeyedBySymbol(node));
}
