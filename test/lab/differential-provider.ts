import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { SET_KINDS, type ProviderMajor } from "../../server/src/helm/set/entry.js";
import { parseExactly, type VectorEntry, type VectorInputs } from "../helm/vector.js";
import { folderWith } from "../support/folder.js";

export type Observation = { readonly result: unknown } | { readonly error: string; readonly crash: boolean };

/** A module with a release `rN` of an empty chart for each of the inputs. */
export function moduleOf(batch: readonly VectorInputs[], provider: ProviderMajor): string {
  const helm = `helm = { source = "hashicorp/helm", version = "~> ${provider}.0" }`;
  return folderWith({
    "chart/Chart.yaml": "apiVersion: v2\nname: empty\nversion: 1.0.0\n",
    "versions.tf": `terraform {\n  required_providers {\n    ${helm}\n  }\n}\nvariable "namespace" {}\n`,
    "main.tf": batch.map((inputs, index) => releaseOf(inputs, `r${index}`, provider)).join(""),
  });
}

function releaseOf({ entries, values = [] }: VectorInputs, name: string, provider: ProviderMajor): string {
  const fieldsOf = ({ kind: _kind, ...fields }: VectorEntry) =>
    Object.entries(fields).flatMap(([field, value]) =>
      value === undefined ? [] : `${field} = ${hcl(value)}\n`,
    );
  const sets = SET_KINDS.flatMap((kind) => {
    const bodies = entries
      .filter((entry) => entry.kind === kind)
      .map((entry) => `{\n${fieldsOf(entry).join("")}}`);
    if (provider === 2) return bodies.map((body) => `${kind} ${body}`);
    if (bodies.length === 0) return [];
    return [`${kind} = [${bodies.join(", ")}]`, ...(kind === "set_wo" ? ["set_wo_revision = 1"] : [])];
  });
  const fixed = [`name = "${name}"`, 'chart = "./chart"', "namespace = var.namespace", "wait = false"];
  return `resource "helm_release" "${name}" {\n${[...fixed, `values = ${hcl(values)}`, ...sets].join("\n")}\n}\n`;
}

function hcl(value: unknown): string {
  return JSON.stringify(value).replace(/([$%])\{/g, "$1$1{");
}

/** Applies the module, and tells what became of each release. A panic takes all the unfinished ones with it. */
export function observe(folder: string, count: number): Observation[] {
  const namespace = `differential-${randomUUID()}`;
  const secrets = `/api/v1/namespaces/${namespace}/secrets`;
  const run = (program: string, ...args: string[]) =>
    spawnSync(program, args, {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 1 << 28,
      env: { ...process.env, CHECKPOINT_DISABLE: "1", TF_VAR_namespace: namespace },
    });
  const outputOf = (program: string, ...args: string[]) => {
    const { status, stdout, stderr, error } = run(program, ...args);
    if (status !== 0) throw error ?? new Error(`${program} ${args.join(" ")}: ${stderr}`);
    return stdout;
  };
  outputOf("terraform", "init", "-input=false");
  outputOf("kubectl", "create", "namespace", namespace);
  try {
    const { stdout, stderr } = run("terraform", "apply", "-auto-approve", "-input=false", "-json");
    const errors = errorsIn(stdout);
    const stored = storedIn(outputOf("kubectl", "get", "--raw", secrets));
    const panic = /^panic: .*/m.exec(stderr)?.[0];
    return Array.from({ length: count }, (_, index) => {
      if (stored.has(`r${index}`)) return { result: stored.get(`r${index}`) };
      const error = errors.get(`helm_release.r${index}`);
      if (!error && !panic)
        throw new Error(`r${index} was not applied: ${[...errors.values()].join("\n")}${stderr}`);
      return panic && (!error || /Plugin did not respond|Request cancelled|Plugin error/.test(error))
        ? { error: panic, crash: true }
        : { error: error ?? "", crash: false };
    });
  } finally {
    run("kubectl", "delete", "--raw", secrets);
    run("kubectl", "delete", "namespace", namespace, "--wait=false");
  }
}

interface Diagnostic {
  readonly severity: string;
  readonly address?: string;
  readonly summary: string;
  readonly detail: string;
}

function errorsIn(log: string): Map<string | undefined, string> {
  const diagnostics = log
    .split("\n")
    .flatMap((line) =>
      line.startsWith("{") ? ((JSON.parse(line) as { diagnostic?: Diagnostic }).diagnostic ?? []) : [],
    );
  return new Map(
    diagnostics
      .filter(({ severity }) => severity === "error")
      .map(({ address, summary, detail }) => [address, detail ? `${summary}: ${detail}` : summary]),
  );
}

/** From the release Secrets, since `helm get values` rounds large integers. */
function storedIn(secrets: string): Map<string, unknown> {
  const { items } = JSON.parse(secrets) as { items: { data: { release: string } }[] };
  return new Map(
    items.map(({ data }) => {
      const packed = Buffer.from(Buffer.from(data.release, "base64").toString(), "base64");
      const { name, config } = parseExactly(gunzipSync(packed).toString()) as {
        name: string;
        config?: unknown;
      };
      return [name, config ?? {}];
    }),
  );
}
