variable "project" {
  description = "The Google Cloud project that holds the cluster."
  type        = string
}

variable "region" {
  description = "The region of the cluster and its address."
  type        = string
  default     = "europe-west4"
}

variable "cluster_name" {
  description = "The name of an existing regional GKE cluster."
  type        = string
  default     = "storefront"
}
