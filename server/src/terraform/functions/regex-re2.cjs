// In CommonJS, because evaluation is synchronous and most runs never meet a regular expression.
exports.loadRe2 = () => require("re2js");
