// The values preview's part of the protocol. The client bundles this file, so it imports only types.

import type { CodeLink } from "./common.js";

/** Set to true in `capabilities.experimental` by a client that has `SHOW_VALUES_COMMAND`. */
export const VALUES_PREVIEW_CAPABILITY = "tfhelmValuesPreview";

/** The client's command behind the code lens. Its argument is a `ReleaseBlock`. */
export const SHOW_VALUES_COMMAND = "tfhelm.showValues";

/** As `SHOW_VALUES_COMMAND`, for the manifests. */
export const RENDER_COMMAND = "tfhelm.render";

/** From a `PreviewTarget` to a `ValuesPreview` that holds its manifests, or why there are none. */
export const RENDER_REQUEST = "tfhelm/render";

/** From a `ReleaseBlock` to its `ReleaseInstance`s, in every environment. */
export const RELEASE_INSTANCES_REQUEST = "tfhelm/releaseInstances";

/** From a `PreviewTarget` to a `ValuesPreview`. */
export const VALUES_PREVIEW_REQUEST = "tfhelm/valuesPreview";

/** From the server, once after each request for a preview: the previews may be out of date. */
export const VALUES_CHANGED_NOTIFICATION = "tfhelm/valuesChanged";

/** A `helm_release` block, named so that edits around it do not matter. */
export interface ReleaseBlock {
  /** The URI of its module's folder. */
  readonly folder: string;
  /** Its label, or `module.NAME` for a call of an installed module. */
  readonly name: string;
}

export interface ReleaseInstance extends ReleaseBlock {
  readonly address: string;
  /** The root module's folder, relative to `folder`; empty when they are the same. */
  readonly root: string;
  readonly environment?: string | undefined;
}

/** A block stands for its first instance. */
export interface PreviewTarget extends ReleaseBlock, Partial<Omit<ReleaseInstance, keyof ReleaseBlock>> {
  /** Leaves out where each value came from, which would only clutter a comparison. */
  readonly isBare?: boolean;
}

export interface ValuesPreview {
  /** YAML, with sensitive values masked. */
  readonly text: string;
  readonly links: readonly CodeLink[];
}
