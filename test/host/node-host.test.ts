import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createNodeHost } from "../../server/src/host/node-host.js";
import { isAtOrUnder, isInside } from "../../server/src/host/paths.js";

const hostWith = (env: NodeJS.ProcessEnv) => createNodeHost({ distDirectory: "", log: () => {}, env });

test("a user without a home gets an absolute folder for one", () => {
  const homedir = vi.spyOn(os, "homedir").mockReturnValue("");
  onTestFinished(() => homedir.mockRestore());
  expect(hostWith({ HOME: "" }).homeDirectory).toBe(path.sep);
  homedir.mockImplementation(() => {
    throw new Error("uv_os_homedir returned ENOENT");
  });
  expect(hostWith({}).homeDirectory).toBe(path.sep);
});

test("an argument that no program can take is that run's failure", async () => {
  expect(await hostWith({}).run(process.execPath, ["a\0"], "")).toEqual({
    status: "failed",
    cause: expect.stringContaining("null bytes"),
  });
});

test("a path is inside its folders up to the root, and not inside one that only starts alike", () => {
  const file = path.resolve("/ab/c");
  const folders = ["/", "/ab", "/ab/c", "/a", "/ab/c/d"].map((folder) => path.resolve(folder));
  expect(folders.map((folder) => isInside(file, folder))).toEqual([true, true, true, false, false]);
  expect(isAtOrUnder(file, [path.resolve("/a"), path.resolve("/")])).toBe(true);
});
