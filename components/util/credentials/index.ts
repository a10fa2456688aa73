// What a credential is. The rules, the argument checks and the reports all ask here.
export { findCredentials, pathsOf, type Credential } from "./find";
export { redact, redactorFor, redactorOf, redactPath, redactText, type Redactor } from "./redact";
export { redactRefused, redactUrl, withoutExcerpt } from "./refused";
export { decodeScript } from "./text";
export { isLiteral } from "./values";
