import { expect, test } from "vitest";
import { readState } from "../../server/src/terraform/state.js";

const type = "helm_release";
const attributes = { version: "1.2.3" };

test("reads state format 4", () => {
  const instances = [
    { index_key: "k", attributes },
    { index_key: "k", deposed: "00000001", attributes: {} },
  ];
  const resources = [
    { module: "module.a[0]", mode: "managed", type, name: "x", instances },
    { mode: "data", type: "helm_template", name: "y", instances: [{ attributes }] },
  ];
  expect(readState(JSON.stringify({ version: 4, resources }))).toEqual([
    { address: 'module.a[0].helm_release.x["k"]', type, attributes },
    { address: "data.helm_template.y", type: "helm_template", attributes },
  ]);
});

test("reads terraform show -json, of a state, an empty state and a plan", () => {
  const address = "module.a.helm_release.x";
  const child = { resources: [{ address, type, values: attributes }] };
  const shown = { format_version: "1.0", values: { root_module: { child_modules: [child] } } };
  expect(readState(JSON.stringify(shown))).toEqual([{ address, type, attributes }]);
  expect(readState(JSON.stringify({ format_version: "1.2", prior_state: shown }))).toHaveLength(1);
  expect(readState('{"format_version": "1.0"}')).toEqual([]);
});

test.each([
  ["", /^it is empty$/],
  ['{"password": hunter2}', /^it is not valid JSON$/],
  ["[]", /not a JSON object/],
  ["{}", /neither a Terraform state file/],
  ['{"version": 3}', /state format 3/],
  ['{"version": 3, "backend": {}}', /backend settings/],
  ['{"encrypted_data": ""}', /encrypted/],
])("rejects %j", (text, message) => {
  expect(() => readState(text)).toThrow(message);
});
