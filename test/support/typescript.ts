// Most of a compilation goes to parsing the providers' types, so the programs in one process share their parsed files.
// No test may change a file that it has compiled.
import ts from "typescript";
import { cached } from "../../components/util/collections";

const { ParseAll, ParseForTypeErrors } = ts.JSDocParsingMode;
const parsedFiles = new Map<string, ts.SourceFile>();

/** Frees the memory of the parsed files, which is nearly a gigabyte. */
export const forgetParsedFiles = () => parsedFiles.clear();

export function createProgram(rootNames, options) {
  const host = ts.createCompilerHost(options);
  const { getSourceFile } = host;
  host.getSourceFile = (file, settings: ts.CreateSourceFileOptions) => {
    // Only our own doc comments are read, and the providers' are most of their text.
    const jsDocParsingMode = file.includes("/node_modules/") ? ParseForTypeErrors : ParseAll;
    return cached(parsedFiles, file, () => getSourceFile(file, { ...settings, jsDocParsingMode }));
  };
  return ts.createProgram(rootNames, options, host);
}

/** Gives this `createProgram` to the libraries that are loaded from now on, because they take no compiler host. */
export function shareWithLibraries() {
  require.cache[require.resolve("typescript")].exports = {
    ...ts,
    createProgram: (first, options) =>
      Array.isArray(first) ? createProgram(first, options) : createProgram(first.rootNames, first.options),
  };
}
