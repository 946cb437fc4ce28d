import { expect, test } from "vitest";
import { FILES, VALUE_FLAGS } from "./commands.js";
import { moduleWith } from "./support.js";

test("converts a README's commands, under a free label", () => {
  const { paste } = moduleWith(3, { "other.tf": 'resource "helm_release" "cert_manager" {}\n' });
  const pasted = `$ helm repo add jetstack https://charts.jetstack.io && helm repo update
$ helm upgrade -i cert-manager jetstack/cert-manager \\
    -n "$NAMESPACE" --create-namespace --version v1.2.3 --atomic --timeout 1m30s \\
    --kube-context prod --set id=$(date +%s) --set auth.password=<your password>
`;
  expect(paste(pasted)).toBe(`variable "namespace" {
  type = string
}

variable "your_password" {
  type      = string
  sensitive = true
}

# Not carried over: --set id, --kube-context
resource "helm_release" "cert_manager_2" {
  name             = "cert-manager"
  repository       = "https://charts.jetstack.io"
  chart            = "cert-manager"
  version          = "v1.2.3"
  namespace        = var.namespace
  create_namespace = true
  atomic           = true
  timeout          = 90

  set_sensitive = [
    {
      name  = "auth.password"
      value = var.your_password
    },
  ]
}
`);
});

test.each([
  ["oci://ghcr.io/org/app", /repository = "oci:\/\/ghcr.io\/org"\n {2}chart += "app"\n\}/],
  ["app --repo https://example.com --wait", /repository = "https:\/\/example.com"\n.*\n {2}wait += true/],
  ["./charts/app", /chart = "\$\{path.module\}\/charts\/app"/],
  ["bitnami/redis", /^# Set repository to .*\nresource.*\n.*\n {2}chart = "bitnami\/redis"\n\}/],
  ["./app --set a=1", /set \{\n {4}name {2}= "a"\n {4}value = "1"\n {2}\}/],
  ["./app --set 'a=1", /^# Not carried over: .*open quote/],
])("helm install web %s", (rest, expected) => {
  expect(moduleWith(2).paste(`helm install web ${rest}\n`)).toMatch(expected);
});

test.each(VALUE_FLAGS)("gives the values of %s", (flags, expected) => {
  for (const major of [2, 3] as const) {
    const { paste, values } = moduleWith(major, FILES);
    expect(values(paste(`helm install web ./chart ${flags}\n`) ?? "")).toEqual(expected);
  }
});

test("leaves the code around it alone", () => {
  const [above, below] = ["locals {\n  a = 1\n}\n\n", '\n\noutput "a" {\n  value = 1\n}\n'];
  expect(moduleWith(3).paste(`${above}helm install web ./app${below}`)).toBe(
    `${above}resource "helm_release" "web" {\n  name  = "web"\n  chart = "\${path.module}/app"\n}${below}`,
  );
});

test.each([
  "locals {\n  script = <<EOT\nhelm install web ./app\nEOT\n}\n?",
  "/*\nhelm install web ./app\n*/\n?",
  "helm install\n",
  "helm uninstall web\n",
])("offers nothing for %j", (text) => expect(moduleWith(3).paste(text)).toBeUndefined());
