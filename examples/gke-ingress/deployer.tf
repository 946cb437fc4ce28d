# Terraform acts as the App Engine default account, whose role cannot write cluster roles.
data "google_app_engine_default_service_account" "deployer" {}

resource "google_project_iam_member" "deployer" {
  project = var.project
  role    = "roles/editor"
  member  = "serviceAccount:${data.google_app_engine_default_service_account.deployer.email}"
}

data "google_service_account_access_token" "deployer" {
  target_service_account = data.google_app_engine_default_service_account.deployer.email
  scopes                 = ["userinfo-email", "cloud-platform"]
}
