import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useWindow } from "./driver/window.js";

const editor = useWindow({ folder: "examples/aks-static-ip", file: "main.tf" });

test("a change on disk refreshes the open file, also after a restart", async () => {
  await editor().restartServer();
  await expect.poll(() => editor().problems()).toHaveLength(2);
  const inNodeGroup = `resource "azurerm_public_ip" "ingress" {
  resource_group_name = azurerm_kubernetes_cluster.main.node_resource_group
}
resource "azurerm_role_assignment" "network" {}
`;
  // The new server's watcher may not be in place yet, so the file is written until it is noticed.
  const problemsAfterWriting = () => {
    writeFileSync(`${editor().workspace}/network.tf`, inNodeGroup);
    return editor().problems();
  };
  await expect.poll(problemsAfterWriting, { interval: 2_000 }).toHaveLength(1);
});
