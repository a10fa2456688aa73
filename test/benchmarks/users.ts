import { stringify } from "yaml";
import { edit, repositoryWith } from "../support/git";
import { csvOf, GROUPS_AND_ACCOUNTS, manyUsers } from "../support/many-users";
import { SMALL, stackText } from "../support/stacks";
import { ratio, runNode, sideBySide, timeRatio } from "./measure";
import { COMMAND } from "./stacks";

const FEW = 500;
const MANY = 5000;

/** `plan` with a `usersFile`, at two sizes. No time may grow faster than the list. */
export async function benchUsers() {
  const few = plansOf(FEW);
  const many = plansOf(MANY);
  const rows = [];
  for (const work of Object.keys(few)) {
    const { small, large } = await sideBySide({ small: few[work], large: many[work] });
    const label = `${work}: ${MANY} users against ${FEW}`;
    rows.push(
      timeRatio(label, large, small, MANY / FEW),
      ratio(`${label}, MiB`, large.mebibytes, small.mebibytes, MANY / FEW),
    );
  }
  return rows;
}

/** Since the commit, a new year has begun: a fifth of the users have left, and as many have come. */
function plansOf(count) {
  const stack = (usersFile) => stackText({ ...SMALL, ...GROUPS_AND_ACCOUNTS, usersFile });
  const directory = repositoryWith({
    "Pulumi.csv.yaml": stack("users.csv"),
    "Pulumi.yml.yaml": stack("users.yml"),
    "users.csv": csvOf(manyUsers(count)),
    "users.yml": stringify(manyUsers(count), { lineWidth: 0 }),
  });
  edit(directory, { "users.csv": csvOf(manyUsers(count, count / 5)) });
  const plan =
    (...args) =>
    () =>
      runNode([COMMAND, "plan", "--cwd", directory, ...args]);
  return {
    "plan, CSV": plan("--stack", "csv"),
    "plan, YAML": plan("--stack", "yml"),
    "plan --against": plan("--stack", "csv", "--against", "main", "--format", "markdown"),
  };
}
