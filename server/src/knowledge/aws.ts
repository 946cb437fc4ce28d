// Sources: kubernetes-sigs/aws-load-balancer-controller (docs/guide/service/annotations.md),
// aws/amazon-eks-pod-identity-webhook (README.md) and kubernetes-sigs/aws-iam-authenticator (pkg/token/token.go).

export const EIP_ANNOTATION = "service.beta.kubernetes.io/aws-load-balancer-eip-allocations";
export const SUBNETS_ANNOTATION = "service.beta.kubernetes.io/aws-load-balancer-subnets";
export const SCHEME_ANNOTATION = "service.beta.kubernetes.io/aws-load-balancer-scheme";
export const AWS_INTERNAL_ANNOTATION = "service.beta.kubernetes.io/aws-load-balancer-internal";

export const BALANCER_ANNOTATION_PREFIX = "service.beta.kubernetes.io/aws-load-balancer-";
export const CONTROLLER_CHART = "aws-load-balancer-controller";

/** Gives the pods of a service account an IAM role. */
export const ROLE_ANNOTATION = "eks.amazonaws.com/role-arn";

/** The published module for networks, whose outputs of this name have one id for each range in the same input. */
export const VPC_MODULE = /terraform-aws-modules\/(vpc\/aws|terraform-aws-vpc(\.git)?)(\?|$)/;
export const SUBNET_OUTPUT = /^(public|private|intra)_subnets$/;

export const EKS_TOKEN_SECONDS = 900;
