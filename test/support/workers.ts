// `mocha --parallel --require` this file, to give the workers one folder. Mocha kills its workers before they could
// remove their files, so the folder belongs to the main process.
import { RUN_FOLDER } from "./files";

process.env.TEST_RUN_FOLDER = RUN_FOLDER;
