import { NO_ADDRESS } from "./clouds.js";
import type { Signature } from "./signature.js";

const TIMED_OUT =
  "timed out waiting for the condition|context deadline exceeded|would exceed context deadline";
const HOOK = String.raw`(?<hook>(?:pre|post)-(?:install|upgrade|delete|rollback))`;
const WORKLOADS = "kubectl get pods,services,pvc,events -n {{namespace}}";
const FIND_THE_WAIT =
  "Find what is not ready, with `kubectl describe` and `kubectl logs`: a pod in CrashLoopBackOff, ImagePullBackOff or Pending, a volume claim that is not bound, or a LoadBalancer Service whose address stays pending. On AKS, a static IP outside the node resource group needs the `azure-load-balancer-resource-group` annotation and the Network Contributor role. Raise `timeout` only if everything gets ready later; `wait = false` just hides the fault.";
const NOT_READY = [...NO_ADDRESS, "set-name-escaping", "annotation-value-invalid", "release-timeout-unit"];

/** Helm installed the objects, and gave up waiting for them. */
export const WAITING_ERRORS: readonly Signature[] = [
  {
    id: "hook-failed",
    title: "A hook of the chart did not finish",
    match: [
      new RegExp(
        `${HOOK}.{0,200}?(?:${TIMED_OUT}|BackoffLimitExceeded|DeadlineExceeded|(?:job|pod) \\S{0,100} ?failed)`,
      ),
    ],
    cause:
      "The chart's {{hook}} hook, usually a Job, failed or did not complete within `timeout`. Its pod crashed, or never became ready to run. Helm waits for hooks even with `wait = false`.",
    fix: "Read the hook's log with `kubectl logs job/JOB -n {{namespace}}`, or describe its pod if that never started, and mend what it reports. Raise `timeout` only if the job is merely slow.",
    confirm: "kubectl get jobs,pods,events -n {{namespace}}",
    rules: ["release-timeout-unit"],
  },
  {
    id: "uninstall-timeout",
    title: "The release's objects were not deleted in time",
    match: [
      new RegExp(
        `(?:uninstallation completed with|Error uninstalling|Unable to uninstall).{0,200}?(?:${TIMED_OUT})`,
      ),
    ],
    cause:
      "Helm waited for the release's objects to go, and some stayed. Usually a finalizer waits for a controller that is gone already.",
    fix: "Destroy the release before the controllers and nodes that it needs, by naming them in its `depends_on`. Then look for objects that are stuck in Terminating.",
    confirm: WORKLOADS,
    rules: [],
  },
  {
    id: "atomic-timeout",
    title: "The release did not become ready, and was undone",
    match: [new RegExp(`due to atomic being set: .{0,100}?(?:${TIMED_OUT})`)],
    cause:
      "A pod, volume or load balancer did not become ready within `timeout`. Because of `atomic = true`, Helm then uninstalled the release or rolled it back, and the evidence with it.",
    fix: `Apply once with \`atomic = false\`, or look during the wait. ${FIND_THE_WAIT}`,
    confirm: WORKLOADS,
    rules: NOT_READY,
  },
  {
    id: "timeout",
    title: "The release did not become ready in time",
    match: [new RegExp(TIMED_OUT)],
    cause:
      "Helm installed the release, but a pod, volume or load balancer did not become ready within `timeout`, which is 300 seconds by default.",
    fix: FIND_THE_WAIT,
    confirm: WORKLOADS,
    rules: NOT_READY,
  },
  {
    id: "failed-status",
    title: "The release failed, and the error is not in this output",
    match: [/was created but has a failed status/],
    symptom: true,
    cause:
      "This warning comes before the real error. Most often a pod, volume or load balancer did not become ready within `timeout`, or the cluster refused an object.",
    fix: "Paste the output again with the `Error:` that follows. The command below shows the same reason.",
    confirm: "helm history {{release}} -n {{namespace}}",
    rules: NOT_READY,
  },
  {
    id: "still-waiting",
    title: "Helm is still waiting",
    match: [/Still (?:creating|modifying)\.\.\./],
    symptom: true,
    cause:
      "The output ends while Helm waits for the release to become ready. It gives up after `timeout`, which counts seconds, not milliseconds.",
    fix: FIND_THE_WAIT,
    confirm: WORKLOADS,
    rules: NOT_READY,
  },
];
