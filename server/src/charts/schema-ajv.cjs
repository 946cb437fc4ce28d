// In CommonJS, because rules run synchronously and most runs never meet a schema.
exports.loadAjv = () => require("ajv");
