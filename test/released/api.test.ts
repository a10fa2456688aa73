import assert from "node:assert/strict";
import { join } from "node:path";
import { temporaryProject } from "../support/files";
import { brokenStatements, describeApi } from "./api";

const RELEASED = `
  export enum Tier { Basic = "basic", Premium = "premium" }
  interface Named { name: string }
  export interface Admin { id: string; email?: string }
  export interface ShareArgs extends Named { size?: number; tier?: Tier; admins: Admin[] }
  export interface Mount { server: string; port: number | string }
  export interface Finding { message: string }
  export interface Rule { check(mount: Mount): Finding[] }
  export class Share {
    readonly mount!: Promise<Mount>;
    constructor(args: ShareArgs) {}
  }
  export function run(rule: Rule): void {}
  export const Kind = { Share: "storage:Share" } as const;
`;

/** Each edit is the released text and what replaces it. */
const COMPATIBLE = {
  "widening a nested argument": ["id: string", "id: string | Promise<string>"],
  "making an argument optional": ["admins: Admin[]", "admins?: Admin[]"],
  "adding an optional argument": ["email?: string", "email?: string; phone?: string"],
  "adding an enum value": [`Basic = "basic"`, `Basic = "basic", Ultra = "ultra"`],
  "narrowing an output": ["port: number | string", "port: number"],
  "adding an output": ["server: string", "server: string; path: string"],
  "renaming a type and keeping an alias": ["interface Admin {", "type Admin = User; export interface User {"],
};

const BREAKING = {
  "narrowing an inherited argument": ["name: string", `name: "home" | "data"`],
  "removing a nested optional argument": ["; email?: string", ""],
  "making an argument required": ["size?: number", "size: number"],
  "adding a required argument": ["email?: string", "email?: string; phone: string"],
  "adding a required parameter": ["args: ShareArgs", "args: ShareArgs, region: string"],
  "removing an export": ["export interface Admin", "interface Admin"],
  "exporting a class only as a type": ["export class Share", "export type { Share }; class Share"],
  "removing an enum value": [`, Premium = "premium"`, ""],
  "changing an enum value": [`"premium"`, `"Premium"`],
  "changing a constant": ["storage:Share", "storage:FileShare"],
  "widening an output": ["server: string", "server: string | undefined"],
  "removing an output": ["readonly mount!: Promise<Mount>;", ""],
  "requiring more from what programs implement": ["message: string", "message: string; fix: string"],
};

const entriesOf = (source) => ({ library: join(temporaryProject({ "index.ts": source }), "index.ts") });

describe("the API pin", () => {
  let pinned;
  before(() => (pinned = describeApi(entriesOf(RELEASED))));

  function brokenBy([from, to]: string[]) {
    assert.ok(RELEASED.includes(from));
    return brokenStatements(entriesOf(RELEASED.replace(from, to)), pinned);
  }

  for (const [name, edit] of Object.entries(COMPATIBLE)) {
    it(`allows ${name}`, () => assert.deepEqual(brokenBy(edit), []));
  }

  for (const [name, edit] of Object.entries(BREAKING)) {
    it(`rejects ${name}`, () => assert.notDeepEqual(brokenBy(edit), []));
  }
});
