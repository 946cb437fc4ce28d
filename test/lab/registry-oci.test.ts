import { expect, test } from "vitest";
import { chartYaml } from "../charts/support/archives.js";
import { LOGIN } from "../charts/support/server.js";
import { openStore } from "../charts/support/store.js";
import { folderWith } from "../support/folder.js";
import { helm, startRegistry } from "./registry-support.js";

async function push(home: string, repository: string, versions: string[]): Promise<void> {
  for (const version of versions) {
    await helm(home, "package", "source", "--version", version);
    await helm(home, "push", `app-${version}.tgz`, repository, "--plain-http");
  }
}

const homeWithChart = () =>
  folderWith({ "source/Chart.yaml": chartYaml("app", "0.0.0"), "source/values.yaml": "a: 1\n" });

test("reads what helm pushed, and picks the version that helm picks", async () => {
  const [home, repository] = [homeWithChart(), `oci://${await startRegistry("open")}/team`];
  await push(home, repository, ["1.0.0", "1.1.0+b1", "v2.0.0", "3.0.0-rc.1"]);
  const { versions, chart } = openStore();
  expect(await versions({ repository })).toMatchObject({
    entries: ["3.0.0-rc.1", "v2.0.0", "1.1.0+b1", "1.0.0"].map((version) => ({ version })),
    newestStable: "1.1.0+b1",
    complete: true,
  });
  expect(await versions({ repository, chart: "absent" })).toMatchObject({ entries: [], complete: true });

  for (const version of ["", "1.0.0", "~1.0", "1.1.0+b1", "v2.0.0", ">=1", ">0.0.0-0"]) {
    const { metadata, files } = await chart({ repository, version });
    const shown = await helm(
      home,
      "show",
      "chart",
      `${repository}/app`,
      "--plain-http",
      "--version",
      version,
    );
    expect(shown).toContain(`\nversion: ${metadata.version}\n`);
    expect(files.get("values.yaml")?.text()).toBe("a: 1\n");
  }
});

test("needs the password, from the release or from helm registry login", async () => {
  const [home, host] = [homeWithChart(), await startRegistry("password")];
  const repository = `oci://${host}/team`;
  await helm(home, "registry", "login", host, "--plain-http", "-u", LOGIN.username, "-p", LOGIN.password);
  await push(home, repository, ["1.0.0"]);

  for (const credentials of [{}, { ...LOGIN, password: "wrong" }]) {
    expect(await openStore().lookUpChart({ repository, credentials })).toMatchObject({
      cause: "unauthorized",
    });
  }
  expect(await openStore().versionOf({ repository, credentials: LOGIN })).toBe("1.0.0");
  expect(await openStore(home).versionOf({ repository })).toBe("1.0.0");
});
