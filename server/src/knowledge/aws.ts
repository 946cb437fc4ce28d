// Sources: kubernetes-sigs/aws-load-balancer-controller (docs/guide/service/annotations.md) and
// kubernetes-sigs/aws-iam-authenticator (pkg/token/token.go).

export const EIP_ANNOTATION = "service.beta.kubernetes.io/aws-load-balancer-eip-allocations";
export const SUBNETS_ANNOTATION = "service.beta.kubernetes.io/aws-load-balancer-subnets";
export const SCHEME_ANNOTATION = "service.beta.kubernetes.io/aws-load-balancer-scheme";
export const AWS_INTERNAL_ANNOTATION = "service.beta.kubernetes.io/aws-load-balancer-internal";

export const EKS_TOKEN_SECONDS = 900;
