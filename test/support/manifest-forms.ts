// Odd ways to write Kubernetes objects. The unit tests hold `lint` to the stated results, and the integration tests
// hold the real kubectl to the same.
export const SERVICE = "apiVersion: v1\nkind: Service\nmetadata: { name: a }\nspec:\n  type: LoadBalancer\n";
export const service = { apiVersion: "v1", kind: "Service", metadata: { name: "a" }, spec: { type: "LoadBalancer" } };

const JSON_SERVICE = JSON.stringify(service);
const BARE_ITEM = "{ metadata: { name: a }, spec: { type: LoadBalancer } }";
const list = (kind, items) => `apiVersion: v1\nkind: ${kind}\nitems: [${items}]\n`;
const withSpec = (yaml, spec) => [SERVICE.replace("  type: LoadBalancer", yaml), [{ ...service, spec }]];
const withValue = (yaml, value) => withSpec(`  value: ${yaml}`, { value });
const one = (text) => [text, [service]];
const two = (text) => [text, [service, service]];

/** Each is a file's content, and the objects that kubectl reads from it. */
export const READABLE = {
  "a byte order mark after a separator": two(`${SERVICE}---\n\uFEFF${SERVICE}`),
  "a comment after a separator": two(`${SERVICE}--- # next\n${SERVICE}`),
  "a comment that touches a separator": two(`${SERVICE}---# next\n${SERVICE}`),
  "spaces and a tab after a separator": two(`${SERVICE}--- \t\n${SERVICE}`),
  "empty documents": one(`---\n---\n# nothing\n---\nnull\n---\n${SERVICE}---`),
  "an end marker": two(`${SERVICE}...\n---\n${SERVICE}...\n`),
  CRLF: two(`${SERVICE}---\n${SERVICE}`.replaceAll("\n", "\r\n")),
  "UTF-16": two(Buffer.from(`\uFEFF${SERVICE}---\n${SERVICE}`, "utf16le")),
  "an object that is indented as a whole": one(SERVICE.replace(/^(?=.)/gm, "    ")),
  "a comment that a Unicode line separator ends": one(SERVICE.replace("spec:\n", "spec: # a comment\u2028")),
  "JSON objects in a row": two(`${JSON_SERVICE}${JSON_SERVICE}`),
  "JSON objects as jq prints them": two(`${JSON.stringify(service, null, 2)}\n`.repeat(2)),
  "JSON objects with a separator": two(`${JSON_SERVICE}\n---\n${JSON_SERVICE}`),
  "JSON indented by tabs": one(JSON.stringify(service, null, "\t")),
  "JSON with braces and escapes in a string": [
    JSON.stringify({ ...service, spec: { value: '"}{\\' } }).repeat(2),
    Array(2).fill({ ...service, spec: { value: '"}{\\' } }),
  ],
  "a List": two(list("List", [JSON_SERVICE, JSON_SERVICE])),
  "a typed list": two(list("ServiceList", [BARE_ITEM, JSON_SERVICE])),
  "items under a kind that is no list": one(list("ConfigMap", JSON_SERVICE)),
  "an empty list": one(`${list("List", "")}---\napiVersion: v1\nkind: List\nitems:\n---\n${SERVICE}`),
  "a repeated key": withSpec("  type: ClusterIP\n  type: NodePort", { type: "NodePort" }),
  "a flow list that is not indented": withValue('[\n  "a",\nb\n]', ["a", "b"]),
  "a flow map that is not indented": withValue("{\n  a: 1,\nb: 2\n}", { a: 1, b: 2 }),
  "quoted strings that are not indented": withValue(`["a\nb", 'c\n\nd']`, ["a b", "c\nd"]),
  "tabs between a key and its value": withValue("\ta\t# comment", "a"),
  "a separator inside a block": withValue("|\n    a\n    ---\n    b", "a\n---\nb\n"),
  "YAML 1.1's booleans": withValue("[yes, No, ON, off, y, N, oN]", [true, false, true, false, true, false, "oN"]),
  "a boolean as a key": withSpec("  on: 1", { true: 1 }),
  nulls: withValue("[~, Null, nULL, '']", [null, null, "nULL", ""]),
  "whole numbers": withValue("[0644, 0o17, 089, 0x1F, 0b11, 1_000, +1, -010]", [420, 15, 89, 31, 3, 1000, 1, -8]),
  fractions: withValue("[1.10, .5, 1., 1e3, -1_0.5]", [1.1, 0.5, 1, 1000, -10.5]),
  "what only looks like a number": withValue("[12:30, 1.2.3, _1, 0x, 1e999]", ["12:30", "1.2.3", "_1", "0x", "1e999"]),
  "a date": withValue("2024-01-02", "2024-01-02"),
  tags: withValue('[!!str 1, !!int "2", !!float 3, !own 4, !own [5], !!str ""]', ["1", 2, 3, "4", [5], ""]),
  "!!binary": one(SERVICE.replace("LoadBalancer", "!!binary TG9hZEJhbGFuY2Vy")),
  "an alias": withValue("[&a { b: 1 }, *a]", [{ b: 1 }, { b: 1 }]),
  "a key below a merge key": withSpec("  <<: { a: 1, b: 1 }\n  a: 2", { a: 2, b: 1 }),
  "a key above a merge key": withSpec("  a: 2\n  <<: { a: 1 }", { a: 1 }),
  "a list of maps to merge": withSpec("  <<: [{ a: 1 }, { a: 2, b: 2 }]", { a: 1, b: 2 }),
  "two merge keys": withSpec("  <<: { a: 1, b: 1 }\n  <<: { a: 2 }", { a: 2, b: 1 }),
  "a quoted merge key": withSpec('  "<<": { a: 1 }', { "<<": { a: 1 } }),
  "a flow map with a key alone": withValue("{ a, b: { c: 1 } }", { a: null, b: { c: 1 } }),
  "an explicit key": withSpec("  ? a\n  : { b: 1 }", { a: { b: 1 } }),
  "a template that is not Helm's": withValue('"{{ .password }}"', "{{ .password }}"),
};

/** Each is a file's content that kubectl refuses, and the error that `lint` gives. */
export const REFUSED = {
  "a miscased apiVersion": [SERVICE.replace("apiVersion", "apiversion"), /^1: .*misspelt.*exactly as apiVersion/],
  "a misspelt apiVersion": [SERVICE.replace("apiVersion", "apiVerison"), /^1: .*has no apiVersion/],
  "a miscased kind": [SERVICE.replace("kind", "Kind"), /^2: .*exactly as kind/],
  "no kind": [SERVICE.replace("kind: Service\n", ""), /^1: .*has no kind/],
  "neither apiVersion nor kind": [SERVICE.split("\n").slice(2).join("\n"), /^1: .*has no apiVersion/],
  "a file that ends after its first line": ["apiVersion: apps/v1\n", /^1: .*has no kind/],
  "a number as apiVersion": [SERVICE.replace("v1", "1"), /^1: Expected a string as this object's apiVersion/],
  "a list as kind": [SERVICE.replace("Service", "[Service]"), /^2: Expected a string as this object's kind/],
  "an empty kind": [SERVICE.replace("Service", ""), /^2: Expected a string/],
  "an apiVersion of three parts": [SERVICE.replace("v1", "a.example/b/v1"), /^1: .*Write apiVersion: v1/],
  "no space after the colons": ["apiVersion:v1\nkind:Service\n", /^1: This is not a Kubernetes object/],
  "a byte order mark after a comment": [`# Source: a.yaml\n\uFEFF${SERVICE}`, /^2: .*byte order mark/],
  "a Markdown fence": ["```yaml\n" + SERVICE + "```\n", /^1: .*Markdown fence/],
  "tabs as indentation": [SERVICE.replace("  type", "\ttype"), /^5: .*tab/],
  "text after a separator": [`${SERVICE}--- ${JSON_SERVICE}`, /^6: .*only a comment after ---/],
  "a separator of four dashes": [`${SERVICE}----\n${SERVICE}`, /^6: .*only a comment after ---/],
  "a certificate that is not indented": [`${SERVICE}  a: |\n-----BEGIN CERTIFICATE-----\n`, /^7: .*Indent/],
  "a value that begins with @": [`${SERVICE}  a: @b\n`, /^6: .*begins with punctuation/],
  "an alias of another document": [`${SERVICE}  a: &a 1\n---\n${SERVICE}  a: *a\n`, /^13: Unresolved alias/],
  "a document that is no object": [`Pulled: example.org/chart:1\n---\n${SERVICE}`, /^1: This is not a Kubernetes/],
  "an object under a key": [`service:\n${SERVICE.replace(/^(?=.)/gm, "  ")}`, /^1: .*object inside this field/],
  "items without a list's header": [`items: [${JSON_SERVICE}]`, /^1: .*object inside this field/],
  "a List whose item has no kind": [list("List", BARE_ITEM), /^3: .*has no apiVersion/],
  "a typed list whose item has only a kind": [list("ServiceList", "{ kind: Service }"), /^3: .*has no apiVersion/],
  "a List with a string as an item": [list("List", "a"), /^3: This is not a Kubernetes object/],
  "a List whose items have no dashes": [`apiVersion: v1\nkind: List\nitems:\n  ${JSON_SERVICE}`, /^3: .*a dash/],
  "a failed helm's output": ['Error: failed to download "a/b"\n', /^1: This is an error message/],
  "a failed helm's output that is not YAML": ["WARNING: a\nError: a: b: c\n", /^2: This is an error message/],
  "a template with a value": [SERVICE.replace("LoadBalancer", "{{ .Values.type }}"), /^5: .*not been rendered/],
  "a template with a condition": [`{{- if .Values.on }}\n${SERVICE}{{- end }}\n`, /^1: .*not been rendered/],
  "a template that only includes another": ['{{ include "common.service" . }}\n', /^1: .*not been rendered/],
  "another tool's template": [SERVICE.replace("LoadBalancer", "{{ type }}"), /^5: A key is a map or a list/],
  "JSON that is cut short": [JSON_SERVICE.slice(0, -1), /^1: .*unexpected end/],
};
