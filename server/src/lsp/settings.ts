import path from "node:path";
import type { EngineOptions } from "../engine/engine.js";
import { asFields } from "../text/json.js";
import { type Settings, SETTINGS_SECTION } from "./protocol/common.js";

export const DEFAULT_SETTINGS: Settings = {
  offline: false,
  stateFile: "",
  varFiles: [],
  environment: "",
  trusted: true,
  syntaxErrors: true,
};

/** Takes settings with or without the `tfhelm` key around them. What is absent or mistyped stays as it was. */
export function updatedSettings(current: Settings, sent: unknown): Settings {
  const given = asFields(asFields(sent)[SETTINGS_SECTION] ?? sent);
  const flag = (name: "offline" | "trusted" | "syntaxErrors") => {
    const value = given[name];
    return typeof value === "boolean" ? value : current[name];
  };
  const text = (name: "stateFile" | "environment") => {
    const value = given[name];
    return typeof value === "string" ? value : current[name];
  };
  const varFiles = given["varFiles"];
  return {
    offline: flag("offline"),
    trusted: flag("trusted"),
    syntaxErrors: flag("syntaxErrors"),
    stateFile: text("stateFile"),
    environment: text("environment"),
    varFiles: Array.isArray(varFiles)
      ? varFiles.filter((file) => typeof file === "string")
      : current.varFiles,
  };
}

/** Relative paths start at the first workspace folder, or else where the server runs. Settings add to `launch`, the command line. */
export function engineOptions(
  settings: Settings,
  roots: readonly string[],
  launch: EngineOptions,
): EngineOptions {
  const absolute = (file: string) => path.resolve(roots[0] ?? ".", file);
  return {
    offline: settings.offline || launch.offline,
    trusted: settings.trusted,
    configFile: launch.configFile,
    stateFile: settings.stateFile ? absolute(settings.stateFile) : launch.stateFile,
    varFiles: [...(launch.varFiles ?? []), ...settings.varFiles.filter(Boolean).map(absolute)],
    environment: settings.environment || launch.environment,
    roots,
  };
}
