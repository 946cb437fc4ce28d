import { expect, test } from "vitest";
import { isSecretText, lineShowsSecret } from "../../server/src/knowledge/secret-names.js";

test.each([
  ["auth.password", "walnut"],
  ["adminPassword", "$up3r-S3cret!"],
  ["env.DB_PASSWORD", "123456"],
  ["oidc.clientSecret", "0a1b2c3d4e5f60718293"],
  ["secret.githubSecret", "Zk3j9Qw1x8Lp0vB2"],
  ["datadog.apiKey", "0a1b2c3d4e5f60718293"],
  ["minio.secretKey", "wJ4lr9Utn8FEMI2K7MD"],
  ["password.value", "walnut"],
  ["database.url", "postgres://app:walnut7@db/app"],
  ["tls.key", `-----BEGIN RSA PRIVATE KEY-----\n${"Ab1".repeat(20)}`],
])("%s = %j is a secret", (name, text) => expect(isSecretText(name.split("."), text)).toBe(true));

test.each([
  ["auth.existingSecret", "Zk3j9Qw1x8Lp0vB2"],
  ["envFromSecret", "Zk3j9Qw1x8Lp0vB2"],
  ["secretName", "login"],
  ["passwordKey", "pw"],
  ["tlsSecret", "wildcard-tls-2024"],
  ["secretKey", "AWS_SECRET_ACCESS_KEY"],
  ["existingSecret.password", "pw"],
  ["secretKeys.adminPassword", "pw"],
  ["credentials.useSecret", "true"],
  ["bypass", "cache"],
  ["password", ""],
  ["password", "false"],
  ["password", "CHANGE_ME"],
  ["password", "<your password>"],
  ["password", "{{ .Values.global.password }}"],
  ["password", "${DB_PASSWORD}"],
  ["password", "$__env{PASSWORD}"],
  ["clientSecret", "$dex.github.clientSecret"],
  ["password", "vault:secret/data/db#password"],
  ["token", "secret:argocd/registry#my-token"],
  ["AZURE_AD_TOKEN", "oidc/azure/"],
  ["password", "$2a$10$abcdefghijklmnopqrstuv"],
  ["token", "/var/run/secrets/token"],
  ["password", "postgres-password"],
  ["url", "postgres://app:$(PASSWORD)@db/app"],
])("%s = %j is none", (name, text) => expect(isSecretText(name.split("."), text)).toBe(false));

test.each([
  ["adminPassword: walnut7", "", true],
  ['{ a = 1, password = "walnut7" }', "", true],
  ['{ name = "auth.password", value = "walnut7" }', "", true],
  ['  value = "walnut7"', '  name = "auth.password"\n', true],
  ['  default = "walnut7"', 'variable "password" {\n  type = string\n', true],
  ['  value = "walnut7"', '  name = "auth.password"\n}\nset {\n  name = "auth.user"\n', false],
  ["password = var.password", "", false],
  ['{ name = "auth.password", value = random_password.admin.result }', "", false],
])("judges the line %j", (line, above, expected) => expect(lineShowsSecret(line, above)).toBe(expected));
