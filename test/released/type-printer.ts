import ts from "typescript";
import { isOurs, membersOf, resolveAlias } from "./compiler";

/**
 * Returns a function that prints a declaration's type using only the names that the library exports.
 *
 * A type's flow is `accepts` if programs pass its values to the library, and `provides` if they receive them.
 * Each exported type that is printed is added to the set of its flow in `flows`.
 */
export function typePrinter(checker, exportedNames, flows) {
  function typeOf(declaration, flow) {
    if (ts.isFunctionLike(declaration) && !ts.isGetAccessor(declaration)) return signature(declaration, flow);
    if (declaration.type) return print(declaration.type, flow);
    return checker.typeToString(checker.getTypeAtLocation(declaration));
  }

  function signature({ parameters, type }, flow) {
    const opposite = flow === "accepts" ? "provides" : "accepts";
    const list = parameters.map((parameter, index) => {
      const rest = parameter.dotDotDotToken ? "..." : "";
      const optional = parameter.questionToken || parameter.initializer ? "?" : "";
      return `${rest}p${index}${optional}: ${typeOf(parameter, opposite)}`;
    });
    return `(${list.join(", ")}) => ${type ? print(type, flow) : "unknown"}`;
  }

  function print(node, flow) {
    if (ts.isFunctionLike(node)) return `(${signature(node, flow)})`;
    if (ts.isTypeReferenceNode(node)) return reference(node, flow);
    if (node.getChildCount() === 0) return node.getText();
    const tokens = node.getChildren().flatMap((child) => (ts.isJSDoc(child) ? [] : print(child, flow)));
    return tokens.join(" ").replace(/ (?=[[\];:?,)])|(?<=[[(]) /g, "");
  }

  function reference({ typeName, typeArguments }, flow) {
    const symbol = resolveAlias(checker, checker.getSymbolAtLocation(typeName));
    const [declaration] = symbol.declarations;
    if (!isOurs(declaration)) {
      const list = typeArguments?.map((argument) => print(argument, flow)).join(", ");
      return externalName(typeName) + (list ? `<${list}>` : "");
    }
    if (exportedNames.has(symbol)) {
      flows[flow].add(symbol);
      return exportedNames.get(symbol);
    }
    if (ts.isTypeAliasDeclaration(declaration)) return `(${typeOf(declaration, flow)})`;
    const members = membersOf(checker, symbol).map(
      ({ name, node, isOptional }) => `${name}${isOptional ? "?" : ""}: ${typeOf(node, flow)}`,
    );
    return `{ ${members.join("; ")} }`;
  }

  function externalName(typeName) {
    const [declaration] = checker.getSymbolAtLocation(typeName).declarations;
    const source = ts.findAncestor(declaration, ts.isImportDeclaration)?.moduleSpecifier;
    return source ? `import(${source.getText()}).${typeName.getText()}` : typeName.getText();
  }

  return typeOf;
}
