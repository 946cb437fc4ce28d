# The address has a group of its own, so that it outlives the cluster.
resource "azurerm_resource_group" "network" {
  name     = "storefront-network"
  location = azurerm_resource_group.cluster.location
}

resource "azurerm_public_ip" "ingress" {
  name                = "storefront-ingress"
  location            = azurerm_resource_group.network.location
  resource_group_name = azurerm_resource_group.network.name
  allocation_method   = "Static"
  sku                 = "Standard"
}

resource "azurerm_role_assignment" "network" {
  scope                = azurerm_resource_group.network.id
  role_definition_name = "Network Contributor"
  principal_id         = azurerm_kubernetes_cluster.main.identity[0].principal_id
}
