import { execFileSync, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { planVettedFixes, saveRewrite } from "../../server/src/engine/fixes/plan.js";
import { select } from "../../server/src/engine/selection.js";
import {
  ADDITIONS,
  keysOf,
  type Owner,
  type Part,
  PARTS,
  REMOVALS,
} from "../../server/src/knowledge/provider-schema.js";
import { block, provider, release, SET_BLOCK, SET_LIST, versions } from "../rules/provider/support.js";
import { engineWith, requiring } from "../support/engine.js";
import { folderWith } from "../support/folder.js";

const terraform = (cwd: string, ...args: string[]) =>
  execFileSync("terraform", args, { cwd, encoding: "utf8" });

interface Schema {
  readonly attributes?: Record<string, { readonly nested_type?: Schema; readonly required?: boolean }>;
  readonly block_types?: Record<string, { readonly block: Schema; readonly max_items?: number }>;
  readonly nesting_mode?: string;
}

function schemasOf(major: 2 | 3): Record<Owner | "helm_repository", Schema | undefined> {
  const folder = folderWith(requiring(major));
  terraform(folder, "init");
  const all = JSON.parse(terraform(folder, "providers", "schema", "-json")).provider_schemas;
  const helm = all["registry.terraform.io/hashicorp/helm"];
  return {
    provider: helm.provider.block,
    helm_release: helm.resource_schemas.helm_release.block,
    helm_template: helm.data_source_schemas.helm_template.block,
    helm_repository: helm.data_source_schemas.helm_repository?.block,
  };
}

const namesIn = (schema: Schema | undefined) =>
  Object.keys({ ...schema?.attributes, ...schema?.block_types }).sort();

function inside(schema: Schema | undefined, name: string): Schema | undefined {
  const attribute = schema?.attributes?.[name];
  return schema?.block_types?.[name]?.block ?? (attribute && (attribute.nested_type ?? {}));
}

describe.each([2, 3] as const)("the schema of provider %i", (major) => {
  test("has the parts, additions and removals that the table lists", () => {
    const schemas = schemasOf(major);
    const has = (address: string) => {
      const [owner, ...names] = address.split(".");
      return !!names.reduce(inside, new Map(Object.entries(schemas)).get(owner ?? ""));
    };
    const compare = (parent: Schema | undefined, at: string, part: Part): void => {
      const name = major === 3 ? part.argument : part.block;
      if (!name) return;
      const schema = inside(parent, name);
      const isThere = (key: string) =>
        Number.parseInt(ADDITIONS.get(`${at}.${name}.${key}`)?.since ?? "0") <= major;
      expect(namesIn(schema), `${at}.${name}`).toEqual(keysOf(part).filter(isThere).sort());
      const isOne =
        major === 3 ? schema?.nesting_mode === "single" : parent?.block_types?.[name]?.max_items === 1;
      expect(isOne, `${at}.${name}`).toBe(part.shape === "object");
      for (const inner of part.parts) compare(schema, `${at}.${name}`, inner);
    };
    for (const owner of ["provider", "helm_release", "helm_template"] as const) {
      for (const part of PARTS[owner]) compare(schemas[owner], owner, part);
    }
    for (const [address, { since }] of ADDITIONS) {
      if (address !== "provider.registry")
        expect(has(address), address).toBe(Number.parseInt(since) <= major);
    }
    for (const [address, removal] of REMOVALS) expect(has(address), address).toBe(major < removal.major);
  });
});

const EXEC = 'api_version = "client.authentication.k8s.io/v1alpha1"\ncommand     = "aws"';
const REGISTRY = 'url      = "oci://r"\nusername = "u"\npassword = var.secret';
const VARIABLES = `${block('variable "secret"', "type      = string\nsensitive = true")}
${block('variable "more"', "type    = list(object({ name = string, value = string }))\ndefault = null")}
${block("locals", 'cluster = { host = "h", exec = { api_version = "v1", command = "aws" } }')}`;
const nested = (header: string, body: string) => block(header, body).trimEnd();
const output = (value: string) => block('output "o"', `value = helm_release.app.${value}`);
const OLD = [
  provider(`install_tiller = false\n\n${nested("kubernetes", "load_config_file = true")}`),
  block(
    'data "helm_repository" "r"',
    'name     = "r"\nurl      = "https://r.example"\npassword = var.secret',
  ),
  release(
    `repository = data.helm_repository.r.metadata[0].name\n\n${SET_BLOCK.replace("set", "set_string")}\n\n${SET_BLOCK}`,
  ),
];

test.each([
  [
    "provider 2's syntax",
    "~> 3.0",
    [
      provider(`${nested("kubernetes", nested("exec", EXEC))}\n\n${nested("registry", REGISTRY)}`),
      release(`${SET_BLOCK}\n\n${nested("postrender", 'binary_path = "k"')}`),
      output("metadata[0].name"),
    ],
  ],
  [
    "half-migrated code",
    "~> 3.0",
    [
      provider(`${nested("kubernetes =", nested("exec", EXEC))}\n\n${nested("registries", REGISTRY)}`),
      release(
        `${SET_LIST}\n${SET_LIST}\n\nset_list = { name = "a", value = ["b"] }\n\npostrender = [{ binary_pth = "k" }]`,
      ),
    ],
  ],
  [
    "provider 3's syntax",
    "~> 2.17",
    [
      provider(
        `${nested("kubernetes =", nested("exec =", EXEC))}\n\nregistries = [${nested("", REGISTRY).trim()}]`,
      ),
      provider('alias      = "other"\nkubernetes = local.cluster'),
      release(
        `set           = var.more\nset_sensitive = [for k in ["a"] : { name = k, value = var.secret }]\nset_list      = [{ name = "a", value = ["b"] }]`,
      ),
      output("metadata.name"),
    ],
  ],
  ["leftovers", "~> 2.17", OLD],
  ["leftovers", "~> 3.0", OLD],
  ["blocks", ">= 2.9", [release(SET_BLOCK)]],
])("terraform accepts what the fixes make of %s under %s", async (_, constraint, blocks) => {
  const { engine, root } = engineWith({
    ...versions(`"${constraint}"`),
    "variables.tf": VARIABLES,
    "main.tf": blocks.join("\n"),
  });
  const failure = () => {
    spawnSync("terraform", ["init", "-upgrade"], { cwd: root });
    const { status, stderr } = spawnSync("terraform", ["validate", "-no-color"], {
      cwd: root,
      encoding: "utf8",
    });
    return status === 0 ? undefined : stderr;
  };
  expect(failure()).toBeDefined();
  rmSync(path.join(root, ".terraform.lock.hcl"), { force: true });

  const { rewrites } = await planVettedFixes(engine, select(engine, [root]), (_fix, { rule }) =>
    rule.startsWith("provider-"),
  );
  for (const rewrite of rewrites) await saveRewrite(engine, rewrite);
  expect(failure()).toBeUndefined();
  expect(spawnSync("terraform", ["fmt", "-check", "-diff"], { cwd: root, encoding: "utf8" }).stdout).toBe("");
});
