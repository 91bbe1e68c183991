// Optional packages that the frameworks load only for features that Anaquel does not use. Nothing stands in for
// them, so loading one would fail loudly.

const OPTIONAL = [
  /^(@nestjs\/(microservices|websockets|platform-express)|class-(validator|transformer)|file-type)(\/|$)/,
  /^(@fastify\/(view|multipart|ajv-compiler|fast-json-stringify-compiler)|light-my-request)$/,
];

/**
 * @param {string} id
 * @param {string} [importer]
 */
export function isLeftOut(id, importer = '') {
  // TypeORM's Redis cache would bring the queue's client into every start.
  return (
    OPTIONAL.some((name) => name.test(id)) || (id === 'ioredis' && /node_modules.typeorm/.test(importer))
  );
}
