// What `.ci/fetch-upstream` runs.
import { ROOT } from "../../../support/files";
import { provideUpstream } from "./download";
import sources from "./sources.json";

const server = process.env.UPSTREAM_SERVER?.replace(/\/+$/, "") || "https://raw.githubusercontent.com";

provideUpstream({ root: ROOT, env: process.env, server, sources }).then(
  ({ folder, downloaded }) => console.log(`The upstream data is in ${folder}. Files downloaded: ${downloaded}.`),
  (error) => {
    console.error(`${error.message}\nSee "Upstream data" in docs/contributors/testing.md.`);
    process.exitCode = 1;
  },
);
