import type * as Re2Module from "re2js" with { "resolution-mode": "import" };

export declare function loadRe2(): typeof Re2Module;
