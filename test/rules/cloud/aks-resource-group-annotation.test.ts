import { describe, expect, test } from "vitest";
import { aksResourceGroupAnnotation } from "../../../server/src/rules/cloud/azure/aks-resource-group-annotation.js";
import { ruleTester } from "../../support/rule-tester.js";
import {
  ADDRESS,
  annotated,
  cluster,
  GROUP,
  IP_GROUP,
  KEY,
  module,
  NETWORK,
  PREFIX,
  publicIp,
  release,
  setting,
} from "./aks-fixtures.js";

const check = ruleTester(aksResourceGroupAnnotation);
const loud = setting("service.loadBalancerIP", `«${ADDRESS}»`);
const quiet = setting("service.loadBalancerIP", ADDRESS);
const titled = (expression: string) => [`Add the Azure resource group annotation: ${expression}`];

describe("an IP outside the node resource group", () => {
  test("gets the annotation beside it", () =>
    check(module(loud), {
      severity: "error",
      message:
        /^Apply will time out waiting for an address: AKS looks for azurerm_public_ip\.ingress in the node resource group, but it is in "network"\./,
      safe: false,
      fixed: { "main.tf": release(`${quiet}\n\n${annotated("service", IP_GROUP)}`) },
    }));

  test("is a warning when Terraform does not wait", () =>
    check(module(`wait = false\n${loud}`), { severity: "warning", message: /^The Service never gets/ }));

  test.each([
    ["controller.service.loadBalancerIP", ADDRESS, "controller.service"],
    ["service.spec.loadBalancerIP", ADDRESS, "service"],
    ["gateway.proxy.loadBalancerIP", `"\${${ADDRESS}}"`, "gateway.proxy"],
    [`service.annotations.${PREFIX}azure-pip-name`, "azurerm_public_ip.ingress.name", "service"],
    [`service.annotations.${PREFIX}azure-pip-name`, '"ingress-ip"', "service"],
    [`service.annotations.${PREFIX}azure-load-balancer-ipv4`, `tostring(${ADDRESS})`, "service"],
  ])("is found at %s = %s", (name, value, service) =>
    check(module(setting(name, `«${value}»`)), {
      fixed: { "main.tf": release(`${setting(name, value)}\n\n${annotated(service, IP_GROUP)}`) },
    }),
  );

  test("is found in a heredoc", () => {
    const values = (rest: string) => `values = [<<-EOT\n  service:\n    loadBalancerIP: ${rest}\nEOT\n]`;
    return check(module(values(`\${«${ADDRESS}»}`)), {
      fixed: {
        "main.tf": release(values(`\${${ADDRESS}}\n    annotations:\n      ${KEY}: \${${IP_GROUP}}`)),
      },
    });
  });

  test("is found in a template", () => {
    const values = (rest: string) => `values = [templatefile("v.tftpl", { ip = ${rest} })]`;
    const name = "azure_load_balancer_resource_group";
    return check(
      { ...module(values(`«${ADDRESS}»`)), "v.tftpl": "service:\n  loadBalancerIP: ${ip}\n" },
      {
        fixed: {
          "main.tf": release(values(`${ADDRESS}, ${name} = ${IP_GROUP}`)),
          "v.tftpl": `service:\n  loadBalancerIP: \${ip}\n  annotations:\n    ${KEY}: \${${name}}\n`,
        },
      },
    );
  });

  test("is reported at the reference where its name is written elsewhere", () =>
    check(
      module(
        'values = [yamlencode({ service = { annotations = { "service.beta.kubernetes.io/azure-pip-name" = «azurerm_public_ip.ingress.name» } } })]',
      ),
      { titles: titled(IP_GROUP) },
    ));

  test("is followed through a local to a data source", () =>
    check(
      module(
        setting("service.loadBalancerIP", "«local.ip»"),
        `${cluster()}${publicIp('"shared"', "data")}locals {\n  ip = data.${ADDRESS}\n}\n`,
      ),
      { severity: "error", titles: titled(`data.${IP_GROUP}`) },
    ));

  test("is found in the cluster's own group, whatever its name", () =>
    check(module(loud, `variable "rg" {}\n${cluster("", "var.rg")}${publicIp("var.rg")}`), {
      severity: "error",
    }));

  test("is found when the annotation is blank", () =>
    check(module(`${loud}\n\n${annotated("service", '""')}`), {
      fixed: { "main.tf": release(`${quiet}\n\n${annotated("service", IP_GROUP)}`) },
    }));

  test("is found although another Service has the annotation", () =>
    check(module([loud, setting("b.loadBalancerIP", ADDRESS), annotated("b", IP_GROUP)].join("\n"))));

  test("is found beside a variable that cannot hold annotations", () =>
    check(
      module(
        `values = [yamlencode({ tag = var.tag, service = { loadBalancerIP = «${ADDRESS}» } })]`,
        `${NETWORK}variable "tag" { default = "" }\n`,
      ),
    ));

  test("is not indexed where count can switch it off", () =>
    check(
      module(
        setting("service.loadBalancerIP", '«var.on ? azurerm_public_ip.ingress[0].ip_address : ""»'),
        `variable "on" {}\n${GROUP}${publicIp(undefined, "resource", "count = var.on ? 1 : 0")}`,
      ),
      { severity: "warning", titles: titled('join("", azurerm_public_ip.ingress[*].resource_group_name)') },
    ));

  test("is referred to by each instance's own key", async () => {
    const each = 'for_each = toset(["a"])';
    const body = `${each}\n${setting("service.loadBalancerIP", "«azurerm_public_ip.ingress[each.key].ip_address»")}`;
    await check(module(body, GROUP + publicIp(undefined, "resource", each)), {
      titles: titled("azurerm_public_ip.ingress[each.key].resource_group_name"),
    });
  });
});

describe("an IP in another module", () => {
  const output = (name: string, value: string) => `output "${name}" {\n  value = ${value}\n}\n`;
  const caller = module(
    setting("service.loadBalancerIP", "«module.net.ip»"),
    'module "net" {\n  source = "./net"\n}\n',
  );
  const net = NETWORK + output("ip", ADDRESS);

  test("uses the output that gives its group", () =>
    check(
      { ...caller, "net/main.tf": net + output("group", "azurerm_resource_group.network.name") },
      { message: /module\.net\.azurerm_public_ip\.ingress/, titles: titled("module.net.group") },
    ));

  test("gets an output where there is none", async () => {
    const expression = "module.net.ingress_resource_group_name";
    const body = `${setting("service.loadBalancerIP", "module.net.ip")}\n\n${annotated("service", expression)}`;
    await check(
      { ...caller, "net/main.tf": net },
      {
        fixed: {
          "main.tf": release(body),
          "net/main.tf": `${net}\n${output("ingress_resource_group_name", IP_GROUP)}`,
        },
      },
    );
  });

  test("is one finding, however many callers name its group", () => {
    const call = (name: string) => `module "${name}" {\n  source = "./app"\n  rg = "${name}"\n}\n`;
    const app = `variable "rg" {}\n${cluster()}${publicIp("var.rg")}${release(loud)}`;
    return check({ "main.tf": call("dev") + call("prod"), "app/main.tf": app }, { severity: "error" });
  });

  test("uses the variable in which the caller passes its group", () =>
    check(
      {
        "main.tf": `${NETWORK}module "app" {\n  source = "./app"\n  ip = ${ADDRESS}\n  group = ${IP_GROUP}\n}\n`,
        "app/main.tf": `variable "ip" {}\nvariable "group" {}\n${release(setting("service.loadBalancerIP", "«var.ip»"))}`,
      },
      { severity: "error", titles: titled("var.group") },
    ));
});

test("an IP whose group may be the node resource group is a hint", async () => {
  await check(module(loud, `variable "rg" {}\n${cluster()}${publicIp("var.rg")}`), {
    severity: "hint",
    titles: titled(IP_GROUP),
  });
  await check(module(loud, publicIp('"shared"')), {
    severity: "hint",
    message: /unless "shared" is the node resource group/,
  });
});

test("the message keeps a sensitive name to itself", async () => {
  const rest = `variable "rg" {\n  default = "secret"\n  sensitive = true\n}\n${cluster()}${publicIp("var.rg")}`;
  const [finding] = await check(module(loud, rest));
  expect(finding?.message).not.toContain("secret");
});

describe("an annotation that cannot work", () => {
  test.each(["podAnnotations", "ingress.annotations", "controller.annotations"])("under %s", (parent) =>
    check(module(`${loud}\n${setting(`${parent}.${PREFIX}azure-load-balancer-resource-group`, IP_GROUP)}`), {
      message: /does not reach the Service/,
      titles: titled(IP_GROUP),
    }),
  );

  test.each([`${PREFIX}azure-load-balancer-resourcegroup`, "azure-load-balancer-resource-group"])(
    "spelt %s",
    (key) =>
      check(module(`${loud}\n${setting(`service.annotations.${key}`, IP_GROUP)}`), {
        message: /is not its key/,
      }),
  );

  test.each(["service.annotations", "controller.service", "controller.service.annotation"])(
    "under %s of a well-known chart",
    (parent) => {
      const body = `${loud.replace("service.", "controller.service.")}\n${setting(`${parent}.${PREFIX}azure-load-balancer-resource-group`, IP_GROUP)}`;
      return check(
        { "main.tf": release(body).replace('= "app"', '= "ingress-nginx"'), "azure.tf": NETWORK },
        { message: /does not reach the Service/ },
      );
    },
  );

  test("is not one that the chart may put on every object", () =>
    check(
      module(
        `${quiet}\n${setting(`commonAnnotations.${PREFIX}azure-load-balancer-resource-group`, IP_GROUP)}`,
      ),
    ));
});

test("keeps the index of an IP whose instances are not known yet", () => {
  const each = "for_each = var.names";
  const body = `${each}\n${setting("service.loadBalancerIP", "«azurerm_public_ip.ingress[each.key].ip_address»")}`;
  return check(module(body, `variable "names" {}\n${GROUP}${publicIp(undefined, "resource", each)}`), {
    titles: titled("azurerm_public_ip.ingress[each.key].resource_group_name"),
  });
});

describe("provider 1's set_string", () => {
  const asString = (block: string) => block.replace("set {", "set_string {");

  test("can give the annotation", () =>
    check(module(`${quiet}\n${asString(annotated("service", IP_GROUP))}`)));
  test("can give the address", () => check(module(asString(loud)), { titles: titled(IP_GROUP) }));
});
