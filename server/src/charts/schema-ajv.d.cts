import type * as AjvModule from "ajv";

export declare function loadAjv(): typeof AjvModule;
