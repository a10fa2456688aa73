// Describes a library as the statements that a program using it may contain. A pinned statement refers to today's
// exports by name, so the compiler decides whether a change breaks it: arguments may widen, and results may narrow.
import ts from "typescript";
import { compileErrors, isOurs, membersOf, programOf, resolveAlias } from "./compiler";
import { typePrinter } from "./type-printer";

const { Class, Enum, Interface } = ts.SymbolFlags;

/** `accepts` compiles if a program can still pass the released type, and `provides` if it can still read it. */
const PRELUDE = [
  'import type * as pulumi from "@pulumi/pulumi";',
  "declare function accepts<Today, Released extends Today>(): void;",
  "declare function provides<Today extends Released, Released>(): void;",
];

/** The statements from `describeApi` that no longer compile, each with the compiler's error. */
export function brokenStatements(entries, statements) {
  return compileErrors(entries, [...PRELUDE, ...statements].join("\n"));
}

/** One statement for each export, and one for each way in which a program can use each of its members. */
export function describeApi(entries) {
  const program = programOf(entries, Object.values(entries));
  const checker = program.getTypeChecker();
  const exported = exportsOf(program, entries);
  const flows = { accepts: new Set(), provides: new Set() };
  const typeOf = typePrinter(checker, new Map(exported.map(({ symbol, name }) => [symbol, name])), flows);

  const imports = exported.map(({ name, entry }) => `import { ${name} } from "${entry}";`);
  const values = exported.flatMap((one) => (one.isValue ? valueStatements(one, checker, typeOf) : []));
  const describeTypes = () =>
    Object.entries(flows).flatMap(([flow, symbols]) =>
      exported.flatMap((one) => (symbols.has(one.symbol) ? typeStatements(one, flow, checker, typeOf) : [])),
    );

  for (const { symbol } of exported) if (symbol.flags & Class) flows.provides.add(symbol);
  // Describing a type reveals the flow of the types inside it, so repeat until no new one appears.
  const found = () => flows.accepts.size + flows.provides.size;
  for (let previous = -1; previous < found(); describeTypes()) previous = found();
  // A type that the library never returns is one that programs write.
  for (const { symbol } of exported) if (!flows.provides.has(symbol)) flows.accepts.add(symbol);
  return [...imports, ...values, ...describeTypes()];
}

function exportsOf(program, entries) {
  const checker = program.getTypeChecker();
  return Object.entries(entries).flatMap(([entry, file]) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).map((alias) => {
      const symbol = resolveAlias(checker, alias);
      const isValue = symbol.valueDeclaration && !alias.declarations.some(ts.isTypeOnlyExportDeclaration);
      return { entry, name: alias.name, symbol, isValue };
    }),
  );
}

function valueStatements({ name, symbol }, checker, typeOf) {
  const node = symbol.valueDeclaration;
  if (symbol.flags & Class) {
    const constructors = node.members.filter(ts.isConstructorDeclaration);
    const bases = (node.heritageClauses?.[0].types ?? []).filter(
      (base) => !isOurs(checker.getTypeAtLocation(base).symbol.valueDeclaration),
    );
    return [
      ...constructors.map((constructor) => `${name} satisfies new ${typeOf(constructor, "provides")};`),
      ...bases.map((base) => `provides<${name}, ${base.getText()}>();`),
    ];
  }
  if (symbol.flags & Enum) {
    return node.members.map(
      (member) => `${name}.${member.name.text} satisfies ${name} satisfies ${member.initializer.getText()};`,
    );
  }
  if (node.type) return [`${name} satisfies ${typeOf(node, "provides")};`];
  if (checker.getTypeOfSymbol(symbol).isStringLiteral()) return [`${name} satisfies string;`];
  const constants = checker.getTypeOfSymbol(symbol).getProperties();
  return constants.map((key) => `${name}.${key.name} satisfies ${checker.typeToString(checker.getTypeOfSymbol(key))};`);
}

function typeStatements({ name, symbol }, flow, checker, typeOf) {
  const alias = symbol.declarations.find(ts.isTypeAliasDeclaration);
  if (alias) return [`${flow}<${name}, ${typeOf(alias, flow)}>();`];
  // Programs receive the instances of a class, and never write one themselves.
  if (!(symbol.flags & (flow === "provides" ? Class | Interface : Interface))) return [];
  const members = membersOf(checker, symbol);
  const statements = members.map(({ name: key, node, isOptional }) => {
    const type = ts.isMethodSignature(node) ? `(${typeOf(node, flow)})` : typeOf(node, flow);
    return `${flow}<${name}["${key}"], ${type}${isOptional ? " | undefined" : ""}>();`;
  });
  if (flow === "provides") return statements;
  const required = members.flatMap(({ name: key, isOptional }) => (isOptional ? [] : `"${key}"`));
  return [...statements, `accepts<${name}, Pick<${name}, ${required.sort().join(" | ") || "never"}>>();`];
}
