// `mocha --require` this file, to make the processes of the command and of its programs cheaper.
import { NODE_FLAGS } from "./cli";

NODE_FLAGS.push(
  `--require=${require.resolve("./lazy-sdk.cjs")}`,
  // These processes end before V8's optimizing compiler has paid for itself.
  "--max-opt=1",
  // With V8's default heap, they collect garbage again and again while they load.
  "--min-semi-space-size=16",
  "--initial-old-space-size=500",
);

export const mochaHooks = {
  // `fork` passes these on. They are set in a hook, because Mocha's main process would give them to its workers.
  beforeAll: () => void (process.execArgv = NODE_FLAGS),
};
