// Paths and folders for the tests. OCTELLO names the native binary.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {(path: string) => string} */
export const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
export const NATIVE = process.env.OCTELLO ?? beside("../../target/debug/octello");

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "octello-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** A new project that has installed the packed package. */
export function newProject() {
  const cwd = temporaryFolder();
  /** @type {(...args: string[]) => string} */
  const npm = (...args) => execFileSync("npm", args, { cwd, encoding: "utf8" }).trim();
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  npm("install", "--offline", "--no-audit", "./" + npm("pack", "--silent", beside("../dist")));
  return cwd;
}
