// Reads a module's exports, with their types and doc comments, as plain data for the reference pages.
import { ts } from "ts-json-schema-generator";
import { argsOf, exportsOf } from "./source";

/** A property, method or index signature of a type, or a member of an enum. */
export interface Member {
  /** The name, which for a method includes its parameters. */
  readonly name: string;
  /** The type, a method's return type, or an enum member's value. */
  readonly type: string;
  readonly isOptional: boolean;
  readonly doc: string;
  /** The same node in every type that inherits the member. */
  readonly node: ts.Node;
}

export interface Declaration {
  readonly name: string;
  readonly kind: "class" | "interface" | "enum" | "alias" | "function" | "constant";
  readonly doc: string;
  /** A function's signature, a constant's declared type, or what an alias stands for. */
  readonly type?: string;
  readonly members: readonly Member[];
  /** For a component: the name of the interface of its arguments. */
  readonly args?: string;
}

const KINDS: Readonly<Partial<Record<ts.SyntaxKind, Declaration["kind"]>>> = {
  [ts.SyntaxKind.ClassDeclaration]: "class",
  [ts.SyntaxKind.InterfaceDeclaration]: "interface",
  [ts.SyntaxKind.EnumDeclaration]: "enum",
  [ts.SyntaxKind.TypeAliasDeclaration]: "alias",
  [ts.SyntaxKind.FunctionDeclaration]: "function",
  [ts.SyntaxKind.VariableDeclaration]: "constant",
};

/** Throws for an export or a public member that has no doc comment. */
export function declarationsOf(program: ts.Program, folder: "components" | "policies"): Declaration[] {
  const exported = exportsOf(program, folder);
  const reader = new DeclarationReader(program, new Set(exported.map(({ name }) => name)));
  return exported.map((symbol) => reader.read(symbol));
}

class DeclarationReader {
  private readonly checker: ts.TypeChecker;

  constructor(
    private readonly program: ts.Program,
    private readonly exportedNames: ReadonlySet<string>,
  ) {
    this.checker = program.getTypeChecker();
  }

  read(exported: ts.Symbol): Declaration {
    const symbol = this.followImport(exported);
    const [node] = symbol.declarations ?? [];
    const kind = node && KINDS[node.kind];
    if (!kind) throw new Error(`The reference cannot describe the export ${exported.name}.`);
    return {
      name: exported.name,
      kind,
      doc: docOf(node),
      type: ts.isFunctionDeclaration(node) ? `${this.callOf(node)}: ${this.typeOf(node)}` : this.declaredType(node),
      members: this.membersOf(symbol, node),
      args: kind === "class" ? argsOf(this.checker, symbol)?.name : undefined,
    };
  }

  private membersOf(symbol: ts.Symbol, node: ts.Declaration): Member[] {
    if (ts.isEnumDeclaration(node)) return node.members.map(enumMember);
    if (!ts.isClassDeclaration(node) && !ts.isInterfaceDeclaration(node)) return [];
    const type = this.checker.getDeclaredTypeOfSymbol(symbol);
    const properties = type.getProperties().flatMap(({ declarations }) => declarations?.[0] ?? []);
    const indexes = this.checker.getIndexInfosOfType(type).flatMap(({ declaration }) => declaration ?? []);
    return [...properties, ...indexes]
      .filter((member) => this.isOurs(member) && isPublic(member))
      .map((member) => ({
        name: this.nameOf(member),
        type: this.typeOf(member),
        isOptional: "questionToken" in member && member.questionToken !== undefined,
        doc: docOf(member),
        node: member,
      }));
  }

  private nameOf(member: ts.Declaration): string {
    if (ts.isMethodDeclaration(member) || ts.isMethodSignature(member)) return this.callOf(member);
    if (ts.isIndexSignatureDeclaration(member)) return `[${this.parametersOf(member)}]`;
    return nameIn(member);
  }

  private callOf(node: ts.SignatureDeclaration): string {
    const generics = node.typeParameters?.map((parameter) => parameter.getText()).join(", ");
    return `${nameIn(node)}${generics ? `<${generics}>` : ""}(${this.parametersOf(node)})`;
  }

  private parametersOf({ parameters }: ts.SignatureDeclarationBase): string {
    const written = parameters.map((parameter) => {
      const name = parameter.name.getText();
      const mark = this.checker.isOptionalParameter(parameter) ? "?" : "";
      return `${parameter.dotDotDotToken ? "..." : ""}${name}${mark}: ${this.typeOf(parameter)}`;
    });
    return written.join(", ");
  }

  private typeOf(node: ts.Declaration): string {
    return this.declaredType(node) ?? this.checker.typeToString(this.checker.getTypeAtLocation(node));
  }

  private declaredType(node: ts.Declaration): string | undefined {
    const { type } = node as { type?: ts.TypeNode };
    return type && this.spellOut(type).replace(/\s+/g, " ");
  }

  /** A type as the source has it, except that an alias which a user cannot import is replaced by what it stands for. */
  private spellOut(node: ts.TypeNode): string {
    if (ts.isUnionTypeNode(node)) return node.types.map((inner) => this.spellOut(inner)).join(" | ");
    if (!ts.isTypeReferenceNode(node)) return node.getText();
    const name = node.typeName.getText();
    if (node.typeArguments) return `${name}<${node.typeArguments.map((inner) => this.spellOut(inner)).join(", ")}>`;
    const symbol = this.checker.getSymbolAtLocation(node.typeName);
    const [target] = (symbol && this.followImport(symbol).declarations) ?? [];
    const isHidden = target && this.isOurs(target) && !this.exportedNames.has(name);
    return isHidden && ts.isTypeAliasDeclaration(target) ? this.spellOut(target.type) : name;
  }

  private followImport(symbol: ts.Symbol): ts.Symbol {
    return symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }

  private isOurs(node: ts.Node): boolean {
    const file = node.getSourceFile();
    return !file.isDeclarationFile && !this.program.isSourceFileFromExternalLibrary(file);
  }
}

/** An override, or a member under a symbol, is for the runtime and not for the user. */
function isPublic(member: ts.Declaration): boolean {
  const hidden = ts.ModifierFlags.NonPublicAccessibilityModifier | ts.ModifierFlags.Override;
  const name = ts.getNameOfDeclaration(member);
  return !(ts.getCombinedModifierFlags(member) & hidden) && !(name && ts.isComputedPropertyName(name));
}

function enumMember(node: ts.EnumMember): Member {
  return { name: nameIn(node), type: node.initializer?.getText() ?? "", isOptional: false, doc: "", node };
}

function nameIn(node: ts.Declaration): string {
  return ts.getNameOfDeclaration(node)?.getText() ?? "";
}

function docOf(node: ts.Declaration): string {
  const comment = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc)?.comment;
  const text = ts.getTextOfJSDocComment(comment) ?? "";
  const advice = ts.getTextOfJSDocComment(ts.getJSDocDeprecatedTag(node)?.comment);
  const doc = advice && !text.startsWith("Deprecated") ? `${text} Deprecated. ${advice}` : text;
  if (doc === "") throw new Error(`${nameIn(node)} in ${node.getSourceFile().fileName} needs a doc comment.`);
  return doc.replace(/\s+/g, " ").trim();
}
