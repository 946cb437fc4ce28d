const KUBE_CONFIG = ["kube_config", "kube_config_raw", "kube_admin_config", "kube_admin_config_raw"];
const AZURE_KEYS =
  /^(default_)?(primary|secondary)_(\w+_)?(key|connection_string)$|^(admin_password|administrator_(login_)?password)$/;

/** Attributes that providers mark as sensitive, for both the resource and the data source of a type. */
const SENSITIVE: Readonly<Record<string, readonly string[]>> = {
  acme_certificate: ["private_key_pem", "certificate_p12"],
  aws_db_instance: ["password"],
  aws_docdb_cluster: ["master_password"],
  aws_ecr_authorization_token: ["authorization_token", "password"],
  aws_ecrpublic_authorization_token: ["authorization_token", "password"],
  aws_eks_cluster_auth: ["token"],
  aws_elasticache_replication_group: ["auth_token"],
  aws_iam_access_key: ["secret", "ses_smtp_password_v4"],
  aws_cognito_user_pool_client: ["client_secret"],
  aws_kms_secrets: ["plaintext"],
  aws_rds_cluster: ["master_password"],
  aws_secretsmanager_secret_version: ["secret_string", "secret_binary"],
  aws_ssm_parameter: ["value"],
  azuread_application_password: ["value"],
  azuread_service_principal_password: ["value"],
  azurerm_application_insights: ["instrumentation_key", "connection_string"],
  azurerm_key_vault_secret: ["value"],
  azurerm_kubernetes_cluster: KUBE_CONFIG,
  cloudflare_api_token: ["value"],
  digitalocean_database_cluster: ["password", "uri", "private_uri"],
  digitalocean_database_user: ["password"],
  digitalocean_kubernetes_cluster: ["kube_config"],
  google_client_config: ["access_token"],
  google_kms_secret: ["plaintext"],
  google_secret_manager_secret_version: ["secret_data"],
  google_secret_manager_secret_version_access: ["secret_data"],
  google_service_account_access_token: ["access_token"],
  google_service_account_key: ["private_key"],
  google_sql_user: ["password"],
  google_storage_hmac_key: ["secret"],
  kubernetes_secret: ["data", "binary_data"],
  kubernetes_secret_v1: ["data", "binary_data"],
  local_sensitive_file: ["content", "content_base64"],
  random_bytes: ["base64", "hex"],
  random_password: ["result", "bcrypt_hash"],
  scaleway_iam_api_key: ["secret_key"],
  sops_file: ["data", "raw"],
  tls_private_key: ["private_key_pem", "private_key_openssh", "private_key_pem_pkcs8"],
  vault_generic_secret: ["data", "data_json"],
  vault_kv_secret: ["data", "data_json"],
  vault_kv_secret_v2: ["data", "data_json"],
};

export function isSensitiveAttribute(resourceType: string, attribute: string): boolean {
  if (resourceType.startsWith("azurerm_") && AZURE_KEYS.test(attribute)) return true;
  return Object.hasOwn(SENSITIVE, resourceType) && !!SENSITIVE[resourceType]?.includes(attribute);
}
