import assert from "node:assert/strict";
import { stackWith } from "./lab";

const groups = { lab: { gid: 3001 }, ops: { gid: 3002 } };

export function describePeople(lab) {
  describe("users and accounts, with a real sshd", () => {
    let users;
    let accounts = { genomics: { fairShare: 60 }, ml: { fairShare: 40, maxGpus: 2 } };
    const declare = async (changes = {}) => {
      const stack = await stackWith({ groups, accounts, users, ...changes });
      await lab.applyAll(stack, "ConfigMap");
      return stack;
    };
    const apply = async () => lab.passJob(await declare(), "people");
    const applyAgain = async () => lab.passCronJob(await declare(), "people");
    const inJail = (script) => lab.exec("login-0", 'chroot /mnt/jail bash -ec "$1"', script);
    const signsIn = async (user, key) => {
      const options = "-F /dev/null -oBatchMode=yes -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null";
      return (await lab.attempt("login-0", `ssh ${options} -i /run/${key} ${user}@login-0 true`)).status === 0;
    };
    const sbatch = (user, ...flags) => lab.sbatchAs(user, "--partition=gpu", ...flags);
    const submit = (user, ...flags) => lab.submitAs(user, "--partition=gpu", ...flags);
    const associations = async () =>
      (
        await lab.admin("sacctmgr -nP show associations format=Account,User,Share,GrpTRES | grep -vE '^(root|staff)'")
      ).split("\n");
    const everything = async () => [
      await inJail("find /etc/{passwd,group,shadow,sudoers.d,azure-slurm/[ug]*} /home -printf '%p %U %m %C@\\n'"),
      await lab.admin("sacctmgr -nP show transactions"),
    ];

    before(async () => {
      await inJail(
        "cd /run; cp -a /etc fresh-etc; for key in declared own; do ssh-keygen -q -t ed25519 -N '' -f $key; done",
      );
      const key = `${await inJail("cut -d' ' -f1,2 /run/declared.pub")} '$(touch /etc/forged)" \\`;
      users = {
        analyst: { uid: 2001, groups: ["lab"], accounts: ["genomics"], sshPublicKeys: [key] },
        "t.rainer": {
          uid: 2002,
          gid: 3002,
          groups: ["lab", "ops"],
          accounts: ["ml", "genomics"],
          sudo: true,
          home: "/home/ml/t",
        },
      };
    });
    after(async () => {
      await lab.cancelJobs();
      await lab.applyAll(lab.stack, "ConfigMap");
    });

    it("makes the users, groups, homes, sudo rights and accounts", async () => {
      await apply();
      assert.equal(
        await inJail(
          "id analyst; id t.rainer; stat -c '%n %u:%g %a' /home/analyst /home/ml/t; cat /etc/sudoers.d/azure-*",
        ),
        [
          "uid=2001(analyst) gid=2001(analyst) groups=2001(analyst),3001(lab)",
          "uid=2002(t.rainer) gid=3002(ops) groups=3002(ops),3001(lab)",
          "/home/analyst 2001:2001 700",
          "/home/ml/t 2002:3002 700",
          "t.rainer ALL=(ALL) NOPASSWD: ALL",
        ].join("\n"),
      );
      assert.deepEqual(await associations(), [
        ...["genomics||60|", "genomics|analyst|1|", "genomics|t.rainer|1|"],
        ...["ml||40|gres/gpu=2", "ml|t.rainer|1|"],
      ]);
      assert.deepEqual([await signsIn("analyst", "declared"), await signsIn("analyst", "own")], [true, false]);
      assert.equal(await inJail("ls /etc/forged 2>&1 >/dev/null | wc -l"), "1");
    });

    it("changes nothing the second time", async () => {
      const before = await everything();
      assert.equal(await applyAgain(), "");
      assert.deepEqual(await everything(), before);
    });

    it("holds a job to its account's limit, and refuses one in an account that is not the user's", async () => {
      const first = await submit("t.rainer", "--gpus=2");
      await lab.untilShown("job", first, "JobState", /RUNNING/);
      assert.equal((await lab.show("job", first)).Account, "ml");
      await lab.untilShown("job", await submit("t.rainer", "--gpus=1"), "Reason", /AssocGrpGRES/);
      await lab.untilShown("job", await submit("t.rainer", "--gpus=1", "--account=genomics"), "JobState", /RUNNING/);
      assert.match((await sbatch("analyst", "--account=ml")).output, /Invalid account/);
      assert.match(await lab.admin("sprio --weights --noheader --format=%F"), /^10000$/);
    });

    it("follows edits of limits, accounts, groups and sudo, and leaves what was made by hand", async () => {
      await inJail("useradd --uid 4000 guest");
      await lab.admin("sacctmgr -i add account visitors; sacctmgr -i add user guest account=visitors,genomics");
      users["t.rainer"] = { ...users["t.rainer"], groups: ["ops"], accounts: ["genomics"], sudo: false };
      accounts = { genomics: { fairShare: 10, maxCpus: 64 } };
      await apply();
      assert.deepEqual(await associations(), [
        ...["genomics||10|cpu=64", "genomics|analyst|1|", "genomics|guest|1|", "genomics|t.rainer|1|"],
        ...["visitors||1|", "visitors|guest|1|"],
      ]);
      assert.equal(await inJail("id -Gn t.rainer; id -u guest; find /etc/sudoers.d -name 'azure-*'"), "ops\n4000");
      assert.equal(await applyAgain(), "");
    });

    it("puts them back after the jail is refreshed, also for a controller that has started without them", async () => {
      await inJail("cd /etc; rm -r azure-slurm; cp -a /run/fresh-etc/{passwd,group,shadow,gshadow} .");
      assert.equal(await signsIn("analyst", "declared"), false);
      await lab.admin("scontrol reconfigure");
      await lab.untilPasses("controller-0", "scontrol show assoc_mgr flags=assoc | grep 'analyst(4294967294)'");
      await apply();
      assert.equal(await signsIn("analyst", "declared"), true);
      await submit("analyst", "--test-only");
    });

    it("refuses a new uid and somebody else's home, and still serves the others", async () => {
      await inJail("mkdir /home/squatted");
      const stack = await declare({
        users: {
          analyst: { ...users.analyst, uid: 2009, gid: 3001 },
          squatted: { uid: 2003 },
          "t.rainer": { ...users["t.rainer"], sudo: true },
        },
      });
      const { succeeded, output } = await lab.attemptJob(stack, "people");
      assert.equal(succeeded, false);
      assert.match(output, /^The user analyst has the id 2001, and not 2009\./m);
      assert.match(output, /^\/home\/squatted does not belong to the id 2003\./m);
      assert.match(output, /^Giving t\.rainer sudo\.$/m);
      await apply();
    });

    it("writes nothing through a link that a user has laid", async () => {
      await inJail("echo secret >/etc/roots-file; ln -sf /etc/roots-file /home/analyst/.ssh/authorized_keys2");
      await apply();
      assert.deepEqual([await inJail("cat /etc/roots-file"), await signsIn("analyst", "declared")], ["secret", true]);
    });

    it("reads a list that spans several ConfigMaps, and changes nothing while one of them is out of step", async () => {
      // A key's comment may be long, which spares the test hundreds of users.
      const sshPublicKeys = [`${users.analyst.sshPublicKeys[0]} ${"é".repeat(3500)}`];
      const crowd = Array.from({ length: 30 }, (_, index) => [`guest${index}`, { uid: 5000 + index, sshPublicKeys }]);
      const stack = await declare({ users: { ...users, ...Object.fromEntries(crowd) } });
      assert.ok(lab.named(stack, "ConfigMap", "lab-people-0"));
      assert.doesNotMatch(await lab.passJob(stack, "people"), /analyst/);
      assert.equal(await signsIn("guest29", "declared"), true);

      // The CronJob that was declared for the short list sees only the first ConfigMap.
      const { succeeded, output } = await lab.runCronJob(lab.named(lab.stack, "CronJob", "people"));
      assert.deepEqual([succeeded, await signsIn("analyst", "declared")], [false, true]);
      assert.match(output, /^The list of users is incomplete/);
      await apply();
      assert.equal(await inJail("grep --count '^guest[0-9]' /etc/{passwd,shadow,group,gshadow} | grep -c :0"), "4");
    });

    it("leaves tables that the system's own tools accept", async () => {
      assert.equal(await inJail("grpck --read-only; pwck --read-only --quiet"), "");
    });

    it("ends a removed user's access, also by their own key, and their jobs, and keeps their files", async () => {
      await inJail(
        "cd /home/analyst; install -o analyst -m 600 /run/own.pub .ssh/authorized_keys; echo results >thesis",
      );
      assert.equal(await signsIn("analyst", "own"), true);
      const job = await submit("analyst");
      await lab.untilShown("job", job, "JobState", /RUNNING/);

      delete users.analyst;
      await apply();
      assert.deepEqual([await signsIn("analyst", "own"), await signsIn("analyst", "declared")], [false, false]);
      assert.equal((await lab.show("job", job)).JobState, "CANCELLED");
      assert.doesNotMatch([...(await associations()), await inJail("cat /etc/{passwd,group}")].join(), /analyst/);
      assert.equal(await inJail("cat /home/analyst/thesis; stat -c %u /home/analyst"), "results\n2001");
      assert.equal(await applyAgain(), "");
    });
  });
}
